def show(source):
    for line in source.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "->", type(error).__name__, error)


from array import array

a = array("h", range(5))
show(r"""
a.append(-1), a.insert(0, 7), a.pop(), a[1:6:2], a[-1], a.index(2), 3 in a, a.tobytes(), a * 2 > a, a + a[:1]
a.__delitem__(slice(None, None, 2)), a.reverse(), a.tolist(), memoryview(a)[0], array("w", "é😀"), array("f", [0.1])
array("I", b"\1\0\0\0"), array("d") == array("b"), list(array("Q", [2**64 - 1])), a.itemsize
a.append(40000)
a.append(1.5)
a[9]
array("B", [-1])
array("i", "ab")
(memoryview(a), a.append(1))
""")
