def show(source):
    for line in source.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "->", type(error).__name__, error)


import struct
from struct import *

buffer = bytearray(6)
show(r"""
pack(">hIq", -2, 7, 2**40), pack("bi", 1, 2), pack("<3s2x?4p", b"abcd", 1, b"xy"), pack("!efdD", 1.5, 0.1, 0.1, 1j)
unpack(">hH", b"\xff\xfe\xff\xfe"), unpack("<c3pf", b"a\x09xy\0\0\xc0?"), calcsize("bl0q"), calcsize("=bl"), Struct("2h")
pack_into("<H", buffer, -2, 258), buffer, unpack_from(">H", buffer, 4), list(iter_unpack("2B", buffer)), struct.error
pack("b", 128)
pack("<Q", -1)
pack("i", 1.0)
pack("<f", 1e100)
pack("2i", 1)
unpack("i", b"")
unpack_from("i", buffer, 4)
pack_into("i", buffer, -2, 1)
calcsize("3")
calcsize("z")
""")
