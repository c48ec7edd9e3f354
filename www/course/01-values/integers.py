edge = 2147483647
over = edge + 1
huge = 2 ** 53
gap = (huge + 1) - huge
print(over, gap)
