def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


with open("a.txt", "w", encoding="utf-8") as f:
    print(f.write("one\ntwo é\r\nthree\rfour"), f.tell(), f.mode, f.name, f)
    attempt(f.read)
    attempt(lambda: f.write(b"x"))
    print(repr(open("a.txt").read()))
attempt(lambda: f.write("x"))
attempt(f.readlines)
for newline in (None, "", "\n", "\r", "\r\n"):
    with open("a.txt", newline=newline, encoding="utf-8") as f:
        print(f.readlines(), f.newlines)
with open("a.txt", encoding="utf-8") as f:
    marks = []
    while line := f.readline():
        marks.append(f.tell())
    print(marks[:2], marks[-1])
    for mark in reversed(marks):
        f.seek(mark)
        print(repr(f.read(3)))
    f.seek(0)
    next(f)
    attempt(f.tell)
    attempt(lambda: f.seek(1, 1))
    attempt(lambda: f.seek(-1))
    attempt(lambda: f.write("x"))
with open("a.txt", "a+") as f:
    f.writelines(["\n", "five"])
    f.seek(0)
    print(f.read().split(), f.buffer.mode)
with open("a.txt", "r+") as f:
    f.write("ONE")
    f.truncate(7)
    f.seek(0)
    print(list(f))

for encoding in ("utf-16", "utf-8-sig", "latin-1", "utf-32"):
    for mode in "wa":
        with open("b.txt", mode, encoding=encoding) as f:
            f.write("é\n")
    with open("b.txt", encoding=encoding) as f:
        f.readline()
        mark = f.tell()
        print(open("b.txt", "rb").read(), f.read(), f.seek(mark) == mark, f.read())
attempt(lambda: open("b.txt", encoding="ascii").read())
attempt(lambda: open("b.txt", encoding="utf-8", errors="replace").read(2))

long = "é" * 8191 + "\r\n" + "x" * 20000
for newline in ("", "\r\n", None):
    with open("c.txt", "w", newline="", encoding="latin-1") as f:
        f.write(long)
    print([len(line) for line in open("c.txt", newline=newline, encoding="latin-1")])

held = open("d.txt", "w")
held.write("held back")
print(repr(open("d.txt").read()))
del held
print(repr(open("d.txt").read()))

for arguments in [("none.txt",), ("a.txt", "x"), (".",), ("a.txt/b",), ("no/b", "w"), ("",), ("a\0",), (None,), (99,)]:
    attempt(lambda: open(*arguments))
for mode in ("rw", "z", "", "rbt", "rr"):
    attempt(lambda: open("a.txt", mode))
attempt(lambda: open("a.txt", "rb", encoding="utf-8"))
attempt(lambda: open("a.txt", "r", 0))
attempt(lambda: open("a.txt", newline="x"))
