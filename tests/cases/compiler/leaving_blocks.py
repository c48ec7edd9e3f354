import sys


class Guard:
    def __init__(self, name, swallow=False):
        self.name, self.swallow = name, swallow

    def __enter__(self):
        print("enter", self.name)
        return self.name

    def __exit__(self, kind, error, trace):
        print("exit", self.name, kind and kind.__name__)
        return self.swallow


def through_everything():
    for i in range(3):
        with Guard("outer"), Guard("inner") as name:
            try:
                for j in "ab":
                    try:
                        raise KeyError(j)
                    except KeyError as error:
                        if i == 0:
                            continue
                        if i == 1:
                            break
                        return name, i, error.args
                    finally:
                        print("finally", i, j, repr(sys.exception()))
                else:
                    print("no break")
            finally:
                print("outer finally")


print(through_everything(), sys.exception())


def overridden():
    for attempt in range(3):
        try:
            return [attempt]
        finally:
            for _ in range(2):
                try:
                    break
                finally:
                    print("cleanup", attempt)


print(overridden())


def swallowed():
    with Guard("quiet", swallow=True):
        return 1 / 0
    return "after"


print(swallowed())


def name_is_unbound():
    try:
        try:
            raise ValueError("first")
        except ValueError as error:
            del error
            raise TypeError("second")
    except TypeError as other:
        print(repr(other.__context__))
    return sorted(locals())


print(name_is_unbound())


def groups():
    try:
        try:
            raise ExceptionGroup("all", [KeyError(1), ValueError(2), OSError(3)])
        except* KeyError as keys:
            print("keys", keys.exceptions)
        except* IndexError:
            print("never")
        except* ValueError:
            raise TypeError("new")
        finally:
            print("done")
    except ExceptionGroup as rest:
        print(rest.exceptions)


groups()
