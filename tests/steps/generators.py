def plain():
    yield 1
    yield 2


def guarded():
    try:
        yield 1
    except KeyError:
        yield 2
    finally:
        print("closed")


def outer(inner):
    result = yield from inner
    return result


def started(generator):
    next(generator)
    return generator


for n in plain():
    pass
list(outer(plain()))
for n in outer([1]):
    pass
started(plain()).close()
started(guarded()).close()
started(outer(guarded())).close()
plain().close()
paused = started(guarded())
paused.throw(KeyError)
paused.close()
paused = started(outer(guarded()))
paused.throw(KeyError)
paused.close()
for generator in (plain(), started(plain()), started(outer(plain()))):
    try:
        generator.throw(KeyError)
    except KeyError:
        pass
paused = started(guarded())
del paused
sum(n for n in range(2))
any(n > 5 for n in range(3))
all(n < 5 for n in range(2))
tuple(n for n in range(2))


class Pause:
    def __await__(self):
        yield
        return 1

    async def __aenter__(self):
        await self

    async def __aexit__(self, *details):
        pass


async def ticks():
    yield await Pause()


async def main():
    async with Pause():
        async for tick in ticks():
            print(tick)
    return [tick async for tick in ticks()]


for _ in main().__await__():
    pass


class Once:
    done = False

    def __iter__(self):
        return self

    def __next__(self):
        if self.done:
            raise StopIteration
        self.done = True


for _ in Once():
    pass
list(Once())
[_ for _ in Once()]
