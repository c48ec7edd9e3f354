# rules: arguments=right-to-left
import itertools
tick = itertools.count().__next__
def show(*positional, **named): print(positional, named)
show(tick(), tick())  #> (1, 0) {}
show(tick(), tick(), tick(), tick(), tick())  #> (6, 5, 4, 3, 2) {}
show(tick(), a=tick(), b=tick())  #> (9,) {'a': 8, 'b': 7}
show(tick(), *[tick(), tick()], tick())  #> (13, 11, 12, 10) {}
show(*[tick()], a=tick(), **{"b": tick()}, c=tick())  #> (17,) {'a': 16, 'b': 15, 'c': 14}
print("{} {} {} {x}".format(tick(), tick(), tick(), x=tick()))  #> 21 20 19 18
print([tick(), tick()])  #> [22, 23]
def local(x): show(x, x := 2, x)
local(1)  #> (2, 2, 1) {}
try: show(a=1, **{"a": 2})
except TypeError as error: print(error)  #> __main__.show() got multiple values for keyword argument 'a'
print(eval("(lambda *many: many[0] - many[-1])(" + "tick()," * 100 + ")"))  #> 99
