def double(x):
    return x + x

print(double(21))
print(double("ha"))
print(double(None))
