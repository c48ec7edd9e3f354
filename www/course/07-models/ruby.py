def send(obj, name):
    for methods in obj["class"]:
        if name in methods:
            return methods[name]

Animal = {"speak": "..."}
Loud = {"speak": "WOOF"}
Dog = [{}, Animal]
rex = {"class": Dog}
Dog[0]["sit"] = "sits"
Dog.insert(1, Loud)
print(send(rex, "sit"), end=" ")
print(send(rex, "speak"))
