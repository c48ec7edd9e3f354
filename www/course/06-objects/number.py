class Money:
    def __init__(self, cents):
        self.cents = cents

    def __add__(self, other):
        return Money(self.cents + other)

    __radd__ = __add__

tip = Money(50)
print((tip + 5).cents)
print((7 + tip).cents)
