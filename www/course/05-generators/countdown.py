def countdown(n):
    while n > 0:
        yield n
        n -= 1

rocket = countdown(3)
print(next(rocket))
print(next(rocket))
