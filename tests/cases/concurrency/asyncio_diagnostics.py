import asyncio
import sys
import traceback
import unittest
from concurrent.futures import *


async def fail():
    raise ValueError("lost")


async def main():
    asyncio.get_running_loop().set_exception_handler(lambda loop, context: print(context["message"]))
    asyncio.create_task(fail())
    for _ in range(3):
        await asyncio.sleep(0)
    try:
        await asyncio.create_task(fail())
    except ValueError as error:
        print([frame.name for frame in traceback.extract_tb(error.__traceback__)])


asyncio.run(main())

sys.set_coroutine_origin_tracking_depth(1)
coroutine = fail()
print([place[1:] for place in coroutine.cr_origin])
coroutine.close()
sys.set_coroutine_origin_tracking_depth(0)


class Test(unittest.IsolatedAsyncioTestCase):
    async def test_sleep(self):
        self.assertEqual(await asyncio.sleep(0, "done"), "done")


print(Test("test_sleep").run(), ThreadPoolExecutor.__name__)
