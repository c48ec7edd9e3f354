MASK = 2**64 - 1


def mixed(x, y, mask):
    return [(x * y + 12345) & mask, (x * y) % 2**64, x * y * y & 0xFFFF, (x * y + y) % 1000003, x * y + x, x * y & -8]


for x in 3, 2**49, -(2**63), MASK, 2**127 - 1, 2**130:
    for y in 0x9E3779B97F4A7C15, -(2**100), True:
        print(mixed(x, y, MASK), (x * y + 1) & MASK)
