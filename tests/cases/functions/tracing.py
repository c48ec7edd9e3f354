import sys


def tracer(frame, event, arg):
    shown = arg[0].__name__ if event == "exception" else arg
    print(frame.f_code.co_name, event, frame.f_lineno, shown)
    return tracer


def numbers():
    yield 1
    yield 2


def work(paused):
    total = 0
    for n in paused:
        total += n
    while total < 4: total += 1
    try:
        fail(total)
    except KeyError:
        pass
    finally:
        total = (
            total
            + 1
        )
    return total


def fail(key):
    return {}[key]


def joins_in():
    sys._getframe().f_trace = tracer
    sys.settrace(tracer)
    x = 1
    sys.settrace(None)
    return x


paused = numbers()
next(paused)
sys.settrace(tracer)
work(paused)
print(sys.gettrace() is tracer)
sys.settrace(None)
joins_in()

paused = numbers()
next(paused)
sys.settrace(tracer)
try:
    paused.throw(KeyError)
except KeyError:
    sys.settrace(None)

sys.setprofile(lambda frame, event, arg: event.startswith("c_") or print(event, frame.f_code.co_name, arg))
sum(numbers())
sys.setprofile(None)

sys.settrace(lambda *args: 1 / 0)
try:
    fail(1)
except ZeroDivisionError:
    print("hook failed", sys.gettrace())
