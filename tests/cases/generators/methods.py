# send, throw and close, and what happens when a generator is dropped.
def attempt(function, *args):
    try:
        print("gave", repr(function(*args)))
    except BaseException as error:
        print("raised", repr(error))


def inner():
    try:
        while True:
            try:
                print("got", (yield "inner"))
            except KeyError:
                return "result"
    finally:
        print("inner ends")


def outer():
    yield (yield from inner())


g = outer()
print(g.__name__, g.gi_running, g.gi_suspended, g.gi_yieldfrom, g.gi_frame.f_generator is g)
attempt(g.send, 1)
attempt(next, g)
attempt(g.send, 2)
print(g.gi_suspended, g.gi_yieldfrom.__qualname__, g.gi_frame.f_lineno)
attempt(g.throw, KeyError)
attempt(g.throw, 5)
attempt(g.throw, OSError("x"))
attempt(g.send, None)
print(g.gi_frame, g.gi_code.co_name)

g = outer()
next(g)
del g
print("dropped")


def stubborn(action):
    try:
        yield
    except GeneratorExit:
        if action == "yield":
            yield
        return action


for action in ["yield", "return"]:
    g = stubborn(action)
    next(g)
    attempt(g.close)
attempt(next, (next(iter(())) for _ in "a"))
g = (next(g) for _ in "a")
attempt(next, g)
