def get(obj, name):
    while name not in obj:
        obj = obj["proto"]
    return obj[name]

dog = {"legs": 4, "says": "woof"}
rex = {"proto": dog}
rex["says"] = "grr"
dog["legs"] = 3
legs = get(rex, "legs")
print(legs, get(rex, "says"))
