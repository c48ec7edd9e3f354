a, b = 3, 4
mean = (a + b) / 2
debt = -(a + b) / 2
exact = (a + b) / 2.0
print(mean, debt, exact)
