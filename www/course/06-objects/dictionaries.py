class Dog:
    legs = 4

rex = Dog()
rex.name = "Rex"
rex.__dict__["age"] = 3
print(rex.age, rex.legs)
