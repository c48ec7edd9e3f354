def upto(n, block):
    for i in range(1, n + 1):
        block(i)

def show(i):
    print(i * 10, end=" ")

upto(3, show)
