def show(source):
    for line in source.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "->", type(error).__name__, error)


import cmath
import unicodedata as u
from binascii import *

show(r"""
[(u.category(c), u.bidirectional(c), u.east_asian_width(c), u.combining(c), u.mirrored(c)) for c in "a(漢\u0301\u0378"]
u.name("é"), u.lookup("snowman"), u.decomposition("½"), u.numeric("½"), u.digit("²"), u.decimal("٣"), u.name("\0", 0)
[ascii(u.normalize(form, "ﬁe\u0301\u0323Å한")) for form in ("NFC", "NFD", "NFKC", "NFKD")], u.ucd_3_2_0.category("😀")
u.decimal("a")
u.category("ab")
b2a_base64(b"abcd"), a2b_base64("YW Jj\nZA=="), hexlify(b"\1\xff", ":"), unhexlify("01Ff"), crc32(b"b", crc32(b"a"))
crc_hqx(b"abc", 1), b2a_uu(b"ab\0\0"), a2b_uu("#86)C\n"), b2a_qp(b"a=\xe9 \nb"), a2b_qp("a=3D=\nb_", header=True)
a2b_base64("YQ")
a2b_base64("YQ==a", strict_mode=True)
unhexlify("1")
cmath.sqrt(-4), cmath.exp(1j * cmath.pi), cmath.polar(1j), cmath.rect(2, 0.5), cmath.log(-1), cmath.isclose(1j, 1j + 1e-12)
cmath.sqrt(complex("-inf")), cmath.acos(2), cmath.atan(1 + 1j), cmath.cosh(complex("inf"))
cmath.log(0)
cmath.exp(1000)
cmath.sin("1")
""")
