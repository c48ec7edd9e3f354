# Measures match statements, isinstance and dictionary environments in a little interpreter.
class Number:
    __match_args__ = ("value",)

    def __init__(self, value):
        self.value = value


class Name:
    __match_args__ = ("text",)

    def __init__(self, text):
        self.text = text


def read(tokens):
    token = tokens.pop()
    if token != "(":
        return Number(int(token)) if token.isdigit() else Name(token)
    items = []
    while tokens[-1] != ")":
        items.append(read(tokens))
    tokens.pop()
    return [items[0].text, *items[1:]]


def evaluate(node, scope, functions):
    match node:
        case Number(value):
            return value
        case Name(text):
            return scope[text]
        case ["if", test, then, otherwise]:
            return evaluate(then if evaluate(test, scope, functions) else otherwise, scope, functions)
        case [("+" | "-" | "<") as operator, left, right]:
            a, b = evaluate(left, scope, functions), evaluate(right, scope, functions)
            return a + b if operator == "+" else a - b if operator == "-" else a < b
        case [name, *arguments] if isinstance(name, str):
            parameters, body = functions[name]
            values = [evaluate(argument, scope, functions) for argument in arguments]
            return evaluate(body, dict(zip(parameters, values)), functions)


def parse(text):
    return read(text.replace("(", " ( ").replace(")", " ) ").split()[::-1])


functions = {"fib": (["n"], parse("(if (< n 2) n (+ (fib (- n 1)) (fib (- n 2))))"))}
print(evaluate(parse("(fib 22)"), {}, functions))
