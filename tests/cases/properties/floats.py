import math, random, struct, zlib
rng = random.Random(2)
floats = [struct.unpack("<d", rng.randbytes(8))[0] for _ in range(3000)]
floats += [round(rng.uniform(-1000, 1000), rng.randrange(6)) for _ in range(1000)]
floats += [math.nextafter(2.0**power, side) for power in range(-1074, 1024, 7) for side in (0, math.inf)]
floats = [x for x in floats if math.isfinite(x)]
print([x for x in floats if float(repr(x)) != x or float.fromhex(x.hex()) != x])
for write in repr, "{:.17g}".format, "%.3f".__mod__, "{:.5e}".format, lambda x: repr(round(x, 2)):
    print(zlib.crc32(" ".join(map(write, floats)).encode()))
