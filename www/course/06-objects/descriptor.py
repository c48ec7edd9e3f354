class Positive:
    def __get__(self, obj, owner):
        return obj.stored

    def __set__(self, obj, value):
        obj.stored = max(value, 0)

class Item:
    price = Positive()

tea = Item()
tea.price = -5
print(tea.price)
