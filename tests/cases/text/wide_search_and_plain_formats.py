# In two-byte text, the bytes of these needles also occur between characters.
for length in 3, 30:
    needle = "\x01" * length
    text = "\u0100" * 200 + needle + "\u0100" * 100 + needle + "\u0100" * 200
    print(text.find(needle), text.rfind(needle), text.count(needle), text.find(needle, 340), text.rfind(needle, 0, 200))
print("\x01" * 200_000 in "\u0100" * 600_000, ("\u0100" * 600_000).rfind("\x01" * 200_000))

for number in 0.0, -0.004, 0.5, 2.675, -1234567.891, 1e15, 5e-324:
    print(f"{number:.2f}|{number:z09.1f}|{number:+,.19f}", "%7.3f %s" % (number, number), "{:.1f} {}".format(number, number))


class Loud:
    def __str__(self):
        return "loud"

    def __getitem__(self, key):
        return self if key == "a" else len(key)


print("%d %s %5s %d%%" % (-3, Loud(), Loud(), True), "%(a)s %(bc)d %(a)-5s|" % Loud(), "{} {:>3} {!s}".format(1, 2, Loud()))
print((255).to_bytes(1), (127).to_bytes(1, signed=True), (258).to_bytes(8, "little"), (-5).bit_length(), (-5).bit_count())
print(sorted([1, 1.0, True, 2], reverse=True), sorted([2, 1.0, 1], reverse=True), sorted([b"b", b"a"]))
print(sorted("the few", reverse=True), sorted([(1, "b"), (1.0, "a"), (True, "b")]), sum(b"\xff\x01", 3))
print(["-".join(parts) for parts in ([], ["", ""], ["é", "€", ""])], "".join(["", "a"]), f"{-255:#X} {0:b} {8:o}")
print([("abcdefghijklmnopq"[:size] + "é")[::-1].encode() for size in (2, 3, 7, 8, 15, 16)])
