state = 1


def below(limit):
    global state
    state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
    return (state >> 11) % limit


def digest(text):
    return int.from_bytes(text.encode()) % 1000000007


sizes = [0, 1, 31, 32, 49, 50, 63, 64, 126, 127, 128, 200]
ints = [sign * (2**size + nudge) for size in sizes for sign in (1, -1) for nudge in (-1, 0)]
for operator in "+ - * // % / & | ^ <".split():
    apply = eval(f"lambda a, b: a {operator} b")
    print(operator, digest(repr([apply(a, b) for a in ints for b in ints if b])))
print(digest(repr([(a << n, a >> n, a ** (n % 9), 3**n, float(a), hash(a)) for a in ints for n in sizes])))
floats = [(below(2**53) - 2**52) / 10 ** below(30) * 10 ** below(9) for _ in range(150)] + [n / 8 for n in range(20)]
for spec in "", ".2f", ".0f", ",.25f", ".3e", "g", "#.3g", ".4", "012,.1%":
    print(spec, digest(repr([format(number, spec) for number in floats])))
print(digest(repr([(round(x, below(30) - 8), x // 0.3, x % 0.3, hash(x), float.fromhex(x.hex())) for x in floats])))
