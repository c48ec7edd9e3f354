known = []
class Registry(type):
    def __init__(cls, name, *rest):
        known.append(name)

class Shape(metaclass=Registry):
    pass

class Circle(Shape):
    pass

print(known)
