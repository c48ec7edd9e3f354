def show(*calls):
    for call in calls:
        try:
            print(ascii(call()))
        except Exception as error:
            print(type(error).__name__, ascii(str(error)))


import codecs

codecs.register_error("position", lambda error: (f"<{error.start}>", error.end))
for encoding in "utf-8", "utf-8-sig", "utf-16", "utf-32-be", "latin-1", "ascii", "cp1252", "utf-7", "unicode-escape":
    for errors in "strict", "replace", "backslashreplace", "surrogateescape", "surrogatepass", "position":
        show(
            lambda: "aé€\udc80😀".encode(encoding, errors),
            lambda: b"a\x81\xed\xa0\x80\xd8\\x+2\xe2\x82".decode(encoding, errors),
        )
for encoding in "utf-8", "utf-16", "utf-7":
    decoder = codecs.getincrementaldecoder(encoding)()
    print(ascii([decoder.decode(bytes([byte])) for byte in "é😀".encode(encoding)]))
show(
    lambda: "é".encode("ascii", "xmlcharrefreplace"),
    lambda: "é".encode("ascii", "unknown"),
    lambda: "a".encode("unknown"),
    lambda: "a".encode("rot13"),
    lambda: str("a", "utf-8"),
    lambda: codecs.escape_decode(rb"\x41\101\n"),
)
