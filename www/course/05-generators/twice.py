def squares():
    for n in 1, 2, 3:
        yield n * n

numbers = squares()
first = sum(numbers)
second = sum(numbers)
print(first, second)
