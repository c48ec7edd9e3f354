class Door:
    def __init__(self, swallows=False):
        self.swallows = swallows

    def __enter__(self):
        return self

    def __exit__(self, *details):
        return self.swallows


def in_handler():
    try:
        {}["port"]
    except KeyError as error:
        if error:
            raise ValueError from error
        print("never")


def unmatched():
    try:
        1 / 0
    except KeyError:
        pass
    except IndexError:
        pass


def bare_raise():
    try:
        1 / 0
    except ZeroDivisionError:
        raise
    finally:
        print("one")
        print("two")


def through_with():
    with Door(), Door():
        1 / 0
        print("never")


def swallowed():
    with Door(True), Door():
        1 / 0
    with Door(), Door(True):
        1 / 0
    with Door(), Door():
        return 1


def on_one_line():
    with Door(), Door(): 1 / 0


def finally_in_with():
    with Door():
        try:
            1 / 0
        finally:
            print("tidy")
        print("never")


def in_comprehension():
    return [1 / n for n in (1, 0)]


def in_long_comprehension():
    return {
        n: 1 / n
        for n in (1, 0)
        if n < 5
    }


def in_iterable():
    return [n for n in 1 / 0]


def leaving():
    for n in range(3):
        try:
            if n == 0:
                continue
            if n == 1:
                raise KeyError
            break
        except KeyError:
            continue
        else:
            print("never")
        finally:
            print(n)
    assert n == 0, (
        "not zero"
    )


def groups():
    try:
        raise ExceptionGroup("both", [KeyError(), TypeError()])
    except* KeyError:
        print("key")
    except* TypeError as rest:
        print(rest)
    print("handled")


for case in (in_handler, unmatched, bare_raise, through_with, swallowed, on_one_line, finally_in_with,
             in_comprehension, in_long_comprehension, in_iterable, leaving, groups):
    try:
        case()
    except Exception:
        pass
[1 / n for n in (1, 0)]
