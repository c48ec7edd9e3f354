# An attribute is looked for in the object,
# then in its class, then in the class's base.
class Animal:
    legs = 4

    def __init__(self, name):
        self.name = name

    def describe(self):
        return f"{self.name} has {self.legs} legs"


class Snake(Animal):
    legs = 0


for pet in [Animal("Gecko"), Snake("Monty")]:
    print(pet.describe())
