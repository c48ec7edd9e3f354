def check(n):
    for d in range(2, n):
        if n % d == 0:
            break
    else:
        print(n, "is prime")

check(9)
check(5)
