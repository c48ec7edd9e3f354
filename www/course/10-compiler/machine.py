fee, n = 2, 3
cost = fee + n * 4
print(cost)
