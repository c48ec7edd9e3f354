def total(n, so_far):
    if n == 0:
        return so_far
    return total(n - 1, so_far + n)

print(total(2, 0))
