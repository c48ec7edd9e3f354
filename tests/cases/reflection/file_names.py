import importlib.resources
import inspect
import os
import sys

os.mkdir("shop")
with open("shop/__init__.py", "w") as file:
    file.write("def price():\n    return 3\n")
import shop

print(sys._getframe().f_code.co_filename == __file__, shop.price.__code__.co_filename == shop.__file__)
print(compile("", "main.py", "exec").co_filename)
os.chdir("shop")
print(inspect.getsource(shop.price), importlib.resources.files(shop).joinpath("__init__.py").read_text())
