import sys
from types import SimpleNamespace
from compiler import translate
from interpreter import interpret
from language import star

# A pen that runs no Python, so that only the language's own work counts.
pen = SimpleNamespace(forward=abs, right=abs)

def lines_run(action):
    count = 0
    def trace(frame, event, arg):
        nonlocal count
        count += event == "line"
        return trace
    sys.settrace(trace)
    action()
    sys.settrace(None)
    return count

def steps(n):
    program = star(n)
    return {
        "interpreter": lines_run(lambda: interpret(program, pen)),
        "compiler": lines_run(lambda: exec(translate(program), {"pen": pen})),
    }
