class Halves:
    def __init__(self, n):
        self.n = n
    def __iter__(self):
        return self
    def __next__(self):
        if self.n == 1:
            raise StopIteration
        self.n //= 2
        return self.n

for n in Halves(8):
    print(n, end=" ")
