def show(*calls):
    for call in calls:
        try:
            print(ascii(call()))
        except Exception as error:
            print(type(error).__name__, ascii(str(error)))


for make in str, str.encode, lambda text: bytearray(text, "ascii"):
    text, a, empty = make(" a-b\tA\r\nba  "), make("a"), make("")
    print(text.find(a, 2), text.rfind(a, 0, -3), text.count(empty), text.find(empty, 99), a in text)
    print(text.split(), text.rsplit(None, 1), text.split(a, 1), text.rsplit(a), text.splitlines(True))
    print(text.partition(a), text.rpartition(make("?")), text.strip(), text.lstrip(make("a ")))
    print(text.title(), text.swapcase(), text.expandtabs(3), text[::-2], text[1:4] * 2)
    print(a.center(4, make("*")), make("-7").zfill(4), text.replace(empty, a, 2), a.join([a, empty, text]))
    print(text.startswith((a, make(" "))), text.endswith(a, 0, -2), text.removesuffix(make("  ")))
    show(
        lambda: text.index(make("?")),
        lambda: text.find(1.5),
        lambda: text.split(empty),
        lambda: text.startswith(1),
        lambda: text.center(30, text),
        lambda: text.join([a, 1]),
        lambda: text.join(1),
        lambda: text[99],
        lambda: text["a"],
        lambda: text + 1,
        lambda: text * 1.5,
    )
