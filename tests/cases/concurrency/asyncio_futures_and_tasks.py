import asyncio
import contextvars
import gc

level = contextvars.ContextVar("level", default="outer")


class Odd:
    def __await__(self):
        yield 5


async def note(text):
    level.set(text)
    await asyncio.sleep(0)
    return level.get()


async def fail():
    raise KeyError("lost")


async def stubborn(future):
    try:
        await future
    except asyncio.CancelledError as error:
        task = asyncio.current_task()
        return error.args, task.cancelling(), task.uncancel()


async def attempt(awaitable):
    try:
        print(await awaitable)
    except BaseException as error:
        print(repr(error))


async def main():
    loop = asyncio.get_running_loop()
    future = loop.create_future()
    print(future, type(future), asyncio.Task, asyncio.current_task().get_name())
    for action in future.result, future.exception, lambda: future.set_exception(1), lambda: asyncio.Task(1):
        try:
            action()
        except (asyncio.InvalidStateError, TypeError) as error:
            print(repr(error))
    future.add_done_callback(print)
    future.add_done_callback(repr)
    print(future.remove_done_callback(repr))
    waiters = [asyncio.create_task(attempt(future)) for _ in range(3)]
    await asyncio.sleep(0)
    print(len(asyncio.all_tasks()), future._asyncio_awaited_by == set(waiters))
    future.set_result((1, 2))
    await asyncio.wait(waiters)

    print(await asyncio.gather(note("a"), note("b"), fail(), return_exceptions=True), level.get())
    task = asyncio.create_task(stubborn(future := loop.create_future()), name=7)
    await asyncio.sleep(0)
    print(task.cancel("enough"), await task, future.cancelled(), task.cancel(), repr(task.get_name()))
    task = asyncio.create_task(note("never"))
    task.cancel("early")
    await attempt(task)
    await attempt(Odd())
    await attempt(asyncio.wait_for(loop.create_future(), 0))
    eager = asyncio.Task(attempt(asyncio.sleep(0, "later")), loop=loop, eager_start=True)
    print(eager.done(), asyncio.current_task().get_name())
    await eager

    loop.set_exception_handler(lambda _, context: print(context["message"], repr(context.get("exception"))))
    asyncio.create_task(fail())
    await asyncio.sleep(0)
    gc.collect()
    asyncio.create_task(stubborn(loop.create_future()))
    await asyncio.sleep(0)
    gc.collect()


asyncio.run(main())
