def documented():
    """First line.

        Indented more.
    Last line.
    """


print(repr(documented.__doc__))
print([hex(ord(c)) for c in "\ud800\ufffd\\ud801" f"{1}\udfff"])
print(0x_FFFF_FFFF_FFFF_FFFF_FF, 1_000_000_000_000_000_000_000, -0.0, 0.0, (0, False, 0.0), -1j)
ﬁle = 3
print(file, f"{file = }", f"{file + 1 = :>{file}}", f"{'a' 'b'!r:{'*'}^8}{{}}")
print({8, 16, 24, 0, 32, 40, 1}, [n for n in {64, 32, 0, 8, 128}])

count = 40
numbers = ", ".join(f"n + {i}" for i in range(count))
n = 0
print(eval(f"[{numbers}]") == list(range(count)), eval(f"max({numbers})"))
print(eval("dict(" + ", ".join(f"k{i}=n" for i in range(count)) + ", **{'z': 1})").popitem())
print(eval('f"' + "{n}-" * count + '"'))
print(eval(" + ".join(["n", "1"] * 1000)))
