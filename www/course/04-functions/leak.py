def stars(n):
    for i in range(n):
        print("*", end="")
    print()

i = 0
while i < 3:
    stars(4)
    i += 1
