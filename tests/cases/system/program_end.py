import atexit
import sys


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("finalised", self.name, greeting)


greeting = "with globals"
first, second = Noisy("first"), Noisy("second")
atexit.register(print, "registered first", end="!\n")
atexit.register(lambda: print("registered last"))
atexit.unregister(atexit.register(len))
try:
    sys.exit("message")
except SystemExit as stop:
    print(stop.code, sys.exception() is stop, sys.exc_info()[0])
exit()
