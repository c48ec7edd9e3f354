def parse(words):
    program = []
    for word in words:
        if word == "end": break
        n = int(next(words))
        body = parse(words) if word == "repeat" else []
        program.append((word, n, body))
    return program

def star(n):
    text = f"repeat {n} forward 150 right 144 end"
    return parse(iter(text.split()))
