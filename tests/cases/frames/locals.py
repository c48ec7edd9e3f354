# locals() is a copy in a function, but f_locals writes through.
import sys


def change(a, b=2):
    def closure():
        return b

    view = sys._getframe().f_locals
    locals()["a"] = "lost"
    view["b"] = "new"
    view["extra"] = 1
    print(a, b, closure(), sorted(view), len(view), "later" in view, type(view).__name__)
    print(view.pop("extra"), view.get("nothing", 0), view == locals(), (view | {"z": 0})["z"])
    for action in [lambda: view.pop("a"), lambda: view["nothing"], sys._getframe().clear]:
        try:
            action()
        except Exception as error:
            print(repr(error))
    print([locals()["a"] for a in "xy"], a, sys._getframe().f_back.f_code.co_name)


change(1)
print(locals() is globals() is sys._getframe().f_locals, [locals()["item"] for item in "ab"])


class Body:
    x = 1
    print(locals()["x"], locals() is sys._getframe().f_locals)


def fail(kept):
    raise KeyError


try:
    fail("value")
except KeyError as error:
    link = error.__traceback__.tb_next
    print(link.tb_lineno, link.tb_next, link.tb_frame.f_locals, link.tb_frame.f_back.f_code.co_name)
    link.tb_frame.clear()
    print(link.tb_frame.f_locals, type(link)(None, link.tb_frame, link.tb_lasti, 7).tb_lineno)
