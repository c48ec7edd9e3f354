count = 10

def bump():
    print(count)
    count = count + 1

bump()
