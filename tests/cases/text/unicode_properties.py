for word in "straße", "ΟΔΟΣ ΑΣ.", "ǆungla", "ᾳ ᾷ ŉ", "İı", "ﬁn", "ა", "ꭰ", "ʕ", "\ua7cf\ua7d3", "\ud800":
    print(ascii([word.upper(), word.lower(), word.title(), word.casefold(), word.swapcase()]), word.islower())
tests = "isalpha isalnum isdecimal isdigit isnumeric isspace isprintable isidentifier istitle".split()
for character in "a_٣²½五Ⅷǅ\x1c\xa0\xad\u0301\U00011db0😀":
    print(ascii(character), ascii(repr(character)), [test for test in tests if getattr(character, test)()])
print("a\u2028b\x85c".splitlines(), b"a\x1cb".split(), "a\x1cb".split(), repr("it's"), repr("'\""))
print("hello".translate(str.maketrans("el", "ip", "h")), "abc".translate({97: "xyz", 98: None}))
