table = [[], [], [], []]

def bucket(key):
    return table[hash(key) % 4]

def get(key):
    for k, value in bucket(key):
        if k == key:
            return value

bucket(14).append((14, "Ada"))
bucket(9).append((9, "Bob"))
bucket(6).append((6, "Cy"))
found = get(6)
print(found)
