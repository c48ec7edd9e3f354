# Each line is a digest of many results, so CPython is the reference for all of them.
import math, operator, random, sys, zlib
sys.set_int_max_str_digits(0)
rng = random.Random(1)
EDGES = [0, 1, 7, 31, 32, 49, 50, 53, 63, 64, 65, 127, 128, 129, 300, 4095, 4097, 6000]

def number():
    bits = rng.choice(EDGES)
    return rng.choice((1, -1)) * rng.choice((rng.getrandbits(bits), (1 << bits) + rng.randint(-2, 2)))

def attempt(function, *operands):
    try:
        return function(*operands)
    except (ArithmeticError, ValueError) as error:
        return type(error).__name__

def digest(name, function, *makers):
    results = [attempt(function, *[make() for make in makers]) for _ in range(300)]
    print(name, zlib.crc32(repr(results).encode()))

for name in "add sub mul floordiv mod truediv and_ or_ xor lt eq".split():
    digest(name, getattr(operator, name), number, number)
for function in divmod, math.gcd, math.lcm:
    digest(function.__name__, function, number, number)
for function in operator.neg, operator.inv, abs, hash, float, hex, math.isqrt, int.bit_count:
    digest(function.__name__, function, number)
for function in operator.lshift, operator.rshift:
    digest(function.__name__, function, number, lambda: rng.choice(EDGES))
digest("pow", pow, number, lambda: rng.randint(-1, 4))
digest("pow mod", pow, number, lambda: rng.randint(-3, 2**40), number)
digest("round", round, number, lambda: rng.randint(-40, 1))
digest("against floats", lambda a, b: (a < float(b), a == float(a)), number, number)

# Operands this long are worked on in pieces.
def show(name, *numbers):
    print(name, [zlib.crc32(hex(number).encode()) for number in numbers])

a, b, ones = rng.getrandbits(700_000), rng.getrandbits(330_000), (1 << 300_000) - 1
show("product", a * -b, ones * ones, a * (a >> 200_000))
show("quotient", *divmod(-a, b), *divmod(ones * ones - 1, ones), *divmod(a * b + b - 1, a))
show("root", math.isqrt(a), math.isqrt(ones * ones) - ones, math.isqrt(ones * ones - 1) - ones)
show("divisor", math.gcd(b * 12345678901234567890, (ones + 3) * 9876543210), math.gcd(a, a))
show("power", (-7) ** 200_001, pow(3, b >> 320_000, (1 << 4423) - 3), pow(b, 5, ones >> 260_000))
for whole in b, 10**100_000, 10**100_000 - 1:
    text = str(whole)
    print(len(text), zlib.crc32(text.encode()), int(text) == whole)
