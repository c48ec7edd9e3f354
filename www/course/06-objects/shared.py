class Dog:
    tricks = []
    age = 0

rex, fido = Dog(), Dog()
rex.tricks.append("sit")
rex.age += 1
print(fido.tricks, fido.age)
