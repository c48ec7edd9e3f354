def translate(program, gap=""):
    code = ""
    for word, n, body in program:
        if word == "repeat":
            code += f"{gap}for _ in range({n}):\n"
            code += translate(body, gap + "    ")
        else:
            code += f"{gap}pen.{word}({n})\n"
    return code

if __name__ == "__main__":
    import language, turtle
    code = translate(language.star(5))
    print(code, end="")
    exec(code, {"pen": turtle})
