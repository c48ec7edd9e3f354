a = [1, 2]
b = a
c = list(a)
b.append(3)
print(a, c)
