it = iter(["a", "b"])
try:
    while True:
        print(next(it))
except StopIteration:
    print("no more")
