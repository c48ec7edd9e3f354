# Coroutines and async generators, driven by hand.
import sys


class Pause:
    def __await__(self):
        return (yield "pause")


def drive(awaitable):
    steps = awaitable.__await__()
    try:
        while True:
            print(" ", steps.send(None))
    except BaseException as end:
        print("end", repr(end))


async def numbers():
    try:
        for number in range(3):
            await Pause()
            try:
                print("sent", (yield number))
            except KeyError:
                yield "handled"
    finally:
        await Pause()
        print("cleaned")


async def gather():
    return [number async for number in numbers()], await anext(aiter(empty()), "default")


async def empty():
    return
    yield


coroutine = gather()
drive(coroutine)
drive(coroutine)

g = numbers()
request = g.asend(None)
drive(request)
drive(request)
drive(g.asend("x"))
drive(g.athrow(KeyError))
request = anext(g)
print(next(request), g.ag_running)
drive(anext(g))
drive(g.aclose())
drive(request)
drive(g.aclose())
drive(anext(g))
drive(g.aclose())


async def wait_for(value):
    await value


async def loop_over(value):
    async for _ in value:
        pass


class Wrong:
    def __await__(self): return 1
    def __aiter__(self): return self
    def __anext__(self): return 2


for coroutine in [wait_for(1), wait_for(Wrong()), loop_over([]), loop_over(Wrong())]:
    drive(coroutine)

sys.set_asyncgen_hooks(firstiter=lambda g: print("first", g.__name__), finalizer=lambda g: drive(g.aclose()))
g = numbers()
drive(anext(g))
del g
print(len(sys.get_asyncgen_hooks()))
