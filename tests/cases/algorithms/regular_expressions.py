def show(source):
    for line in source.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "->", type(error).__name__, error)


import re

show(r"""
re.search(r"(?P<word>\w+) (\d+)?", "  héllo x"), re.fullmatch("a|ab", "ab"), re.compile("a", re.I | re.M)
(m := re.match(r"(?P<a>a)(b)?(c)", "ac")).groups(0), m.groupdict(), m.lastindex, m.regs, m["a"], m.expand(r"\3\g<a>")
re.findall(r"\b\w", "one ŧwo 😀 3"), re.findall("(a)|(b)", "ab"), [m.span() for m in re.finditer("x*", "axb")]
re.sub("x*", "-", "axb"), re.subn(r"(\d)", r"<\1>", "a1b2", count=1), re.sub(b"a", lambda m: b"A", bytearray(b"ba"))
re.split(r"(,)|;", "a,b;c"), re.split(r"\b", "a b"), re.findall("(?i)[k-m]é", "KÉ lé")
re.match(r"((ab)+c){2,}?d", "abcd"), re.match(r"((ab)*)*?c", "abd"), re.match(r"(a|b)*?c", "abc").groups()
re.match(r"a*+a", "aa"), re.match(r"(?>ab|a)b", "ab"), re.match(r"(ab)++c", "ababc"), re.match(r"(a)?(?(1)b|c)", "c")
re.search(r"(?<=a)b(?!c)", "abc ab"), re.search(r"(?i)(\w)\1", "abB"), re.findall(r"(?m)^.|.$", "ab\ncd\n")
re.match("(a|b)*", "ab" * 20000).span(), re.compile("b").search("abab", 2, 4).pos
re.match("a", b"a")
re.match("a", 1)
re.match("a", "a").group(1)
re.sub("a", lambda m: 1, "a")
""")
