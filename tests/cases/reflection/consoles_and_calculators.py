import code
import types

console = code.InteractiveConsole()
for line in ["for n in 1, 2:", "    print(n)", "    print(-n)", "", "def f(): return 7", "", "format(f())", "[1,", "2]"]:
    print(console.push(line))

for builtins in None, {}, types.MappingProxyType({"abs": len}):
    try:
        print(eval("abs('four')", {"__builtins__": builtins}))
    except (TypeError, NameError) as error:
        print(type(error).__name__, error)


class Shy:
    @property
    def __eq__(self):
        raise AttributeError("not now")


print(Shy() == Shy())
