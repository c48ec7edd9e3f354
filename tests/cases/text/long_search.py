# Needles near and far, in text of each width, against a search by slices.
for letters in "ab", "\x01\u0100", "\u0101\U00010001":
    state, text = 1, ""
    for _ in range(300):
        state = state * 75 % 65537
        text += letters[state % 7 == 0]
    found = []
    for start in range(0, 300, 37):
        for length in 1, 2, 9, 50:
            needle = text[start : start + length]
            places = [at for at in range(300) if text[at : at + len(needle)] == needle]
            assert (text.find(needle), text.rfind(needle)) == (places[0], places[-1])
            assert needle.join(text.split(needle)) == text == needle.join(text.rsplit(needle))
            found.append(text.count(needle))
    print(found, ("\u0100" * 99).find("\x01"), text.find("\U0010ffff"))
