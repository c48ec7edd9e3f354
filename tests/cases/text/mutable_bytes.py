def show(*calls):
    for call in calls:
        try:
            print(ascii(call()))
        except Exception as error:
            print(type(error).__name__, ascii(str(error)))


data = bytearray(number for number in b"abcdef")
data[1:3] = b"XYZ"
del data[::3]
data.extend(data)
data.insert(-1, 0)
data *= 2
print(data, data.pop(0), data.hex(":", -4), bytes.fromhex("0a FF"), data.translate(None, b"e"))
queue, taken = bytearray(), 0
for number in range(2000):
    queue += bytes([number % 256] * 3)
    taken += sum(queue[:2])
    del queue[:2]
print(len(queue), taken, queue[:4])
show(
    lambda: bytes(-1),
    lambda: bytes("a"),
    lambda: bytes([256]),
    lambda: bytearray(1.5),
    lambda: data.append(256),
    lambda: data.remove(1),
    lambda: data.__setitem__(slice(0, 4, 2), b"abc"),
    lambda: bytes.fromhex("a"),
)
