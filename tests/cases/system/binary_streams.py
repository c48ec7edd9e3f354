import io


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


with open("a.bin", "w+b") as f:
    print(f, f.raw, f.write(b"ab\ncd\nef"), f.tell(), f.seek(0), f.read(1), f.peek(1)[:1], f.readline(), f.tell())
    print(f.write(b"CD"), f.seek(-2, 2), f.read(), f.seek(12), f.write(b"!"), f.seek(0), list(f))
    target = bytearray(4)
    print(f.seek(1), f.readinto(target), target, f.truncate(), f.seek(0, 2), isinstance(f, io.BufferedIOBase))
attempt(f.read)
attempt(lambda: open("a.bin", "rb").write(b""))
attempt(lambda: open("a.bin", "ab").read())
attempt(lambda: open("a.bin", "ab").write("text"))
attempt(lambda: open("a.bin", "rb", 0).readall())

b = io.BytesIO(b"abc\ndef")
print(b.readline(), b.tell(), b.write(b"D"), b.seek(9), b.write(b"z"), b.getvalue(), b.truncate(2), b.getvalue())
with b.getbuffer() as view:
    view[0] = 65
    attempt(lambda: b.write(b"more"))
print(b.getvalue(), b.seek(-9, 1), b.close())
attempt(b.getvalue)

s = io.StringIO("a\r\nb\n€")
print(list(s), s.tell(), s.seek(1), s.write("🐍"), s.getvalue().encode(), s.truncate(), s.seek(4), s.write("x"))
print(s.getvalue().encode(), io.StringIO("a\r\nb\r", newline=None).getvalue().encode())
attempt(lambda: s.write(1))
attempt(lambda: s.seek(1, 1))
attempt(s.fileno)


class Letters(io.RawIOBase):
    left = b"first\nsecond\nthird"

    def readable(self):
        return True

    def readinto(self, target):
        piece, self.left = self.left[:min(4, len(target))], self.left[min(4, len(target)):]
        target[: len(piece)] = piece
        return len(piece)


class Sink(io.RawIOBase):
    def writable(self):
        return True

    def write(self, data):
        print("sink", bytes(data[:5]))
        return min(5, len(data))

    def close(self):
        print("closing")
        super().close()


class Loud(io.StringIO):
    def write(self, text):
        return super().write(text.upper())


print(Letters().readline(), Letters().read(), io.BufferedReader(Letters()).read(7), list(io.TextIOWrapper(io.BufferedReader(Letters()))))
with io.TextIOWrapper(io.BufferedWriter(Sink()), newline="\r\n") as f:
    print("hello", 1, file=f)
attempt(lambda: io.BufferedReader(io.RawIOBase()))
loud = Loud()
print("quiet", file=loud)
print(loud.getvalue())
decoder = io.IncrementalNewlineDecoder(None, True)
print([decoder.decode("a\r"), decoder.getstate(), decoder.decode("\nb\r", True), decoder.newlines])
