def change(items):
    items.append(2)
    items = [99]
    return len(items)

mine = [1]
change(mine)
print(mine)
