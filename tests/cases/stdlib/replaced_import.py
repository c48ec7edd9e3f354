import builtins

original, asked = builtins.__import__, set()


def noting(name, *arguments, **options):
    asked.add(name)
    return original(name, *arguments, **options)


builtins.__import__ = noting
import asyncio

builtins.__import__ = original
print("asyncio" in asked, asyncio.run(asyncio.sleep(0, "done")))
