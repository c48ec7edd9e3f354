def interpret(program, pen):
    for word, n, body in program:
        if word == "forward":
            pen.forward(n)
        elif word == "right":
            pen.right(n)
        elif word == "repeat":
            for _ in range(n):
                interpret(body, pen)

if __name__ == "__main__":
    import language, turtle
    interpret(language.star(5), turtle)
    print("closed:", turtle.distance(0, 0) < 1)
