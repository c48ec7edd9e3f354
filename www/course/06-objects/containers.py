class Squares:
    def __getitem__(self, i):
        if i >= 3: raise IndexError
        return i * i

class Shouting:
    def keys(self): return ["hi"]
    def __getitem__(self, key):
        return key.upper()

print(list(Squares()), dict(Shouting()))
