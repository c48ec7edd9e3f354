def relay():
    result = yield from range(2)
    yield f"ended with {result}"


running = relay()
next(running)
print(running.throw(StopIteration(5)))


def returning(value):
    return value
    yield


for value in None, 2:
    try:
        1 / 0
    except ZeroDivisionError:
        try:
            next(returning(value))
        except StopIteration as stop:
            print(stop.value, repr(stop.__context__))
