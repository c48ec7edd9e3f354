items = []
first = items and items[0]
print(first)
