packages = {
  "Dog": {"speak": lambda s: s["name"] + " barks"},
  "Cat": {"speak": lambda s: s["name"] + " purrs"},
}
class Hash(dict): pass

def bless(data, package):
    data.package = package
def call(obj, name):
    return packages[obj.package][name](obj)

rex = Hash(name="Rex")
bless(rex, "Dog")
print(call(rex, "speak"), end=", ")
bless(rex, "Cat")
print(call(rex, "speak"))
