import marshal

for value in None, True, ..., -7, 2**100, -(2**31) - 1, 1.5, 2j, "é\ud800", b"x", (1, [2, {3: {4}}]), frozenset():
    print(ascii(marshal.loads(marshal.dumps(value))))
looped = []
looped.append({"again": looped})
print(marshal.loads(marshal.dumps(looped)))
print(marshal.loads(b"\xa9\x03\xda\x02hi\xe9\x05\x00\x00\x00r\x01\x00\x00\x00"))
for attempt in lambda: marshal.loads(b""), lambda: marshal.loads(b"\x01"), lambda: marshal.dumps(object()):
    try:
        attempt()
    except (EOFError, ValueError) as error:
        print(type(error).__name__, error)
