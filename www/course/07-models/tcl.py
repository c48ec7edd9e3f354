import re
variables = {}

def substitute(word):
    if word[0] == "{": return word[1:-1]
    return variables[word[1:]] if word[0] == "$" else word

def run(script):
    for command in re.findall(r"(?:{.*?}|[^;])+", script):
        words = re.findall(r"{.*?}|\S+", command)
        commands[words[0]](*map(substitute, words[1:]))

def assign(name, value): variables[name] = value
def incr(name): assign(name, str(int(variables[name]) + 1))
commands = {"set": assign, "incr": incr, "puts": print, "eval": run}
