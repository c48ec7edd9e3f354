# rules: scope=dynamic
import functools
x = "global"
def show(): return x
def caller():
    x = "caller"
    return show()
def outer(x): return between()
def between(): return show()
print(show(), caller(), outer("outer"), show())  #> global caller outer global

def make_closure():
    x, only_here = "maker", 1
    return lambda: x, lambda: only_here
first, second = make_closure()
print(first(), first.__closure__)  #> global None
try: second()
except NameError as error: print(error)  #> name 'only_here' is not defined

def through_library(x):
    return sorted([0], key=lambda _: print(show())), functools.reduce(lambda a, b: show(), [1, 2])
print(through_library("mine"))  #> mine
#> ([0], 'mine')
instance = "not the library's"
class Lazy:
    @functools.cached_property
    def seen(self): return instance
print(Lazy().seen)  #> not the library's

def unbound_yet():
    found = show()
    x = 1
    return found
print(unbound_yet())  #> global
def comprehension(x): return [show() for x in "ab"], show(), sum(k * len(x) for k in (1, 2))
print(comprehension("own"))  #> (['a', 'b'], 'own', 9)
print([show() for x in "c"])  #> ['c']

def declared():
    global x
    return x
def counter():
    x = 0
    def add():
        nonlocal x
        x += 1
        return x
    return add
def shadow(x, f): return f()
print(shadow(5, declared), shadow(5, counter()))  #> global 1

def generator():
    while True: yield x
resumed = generator()
print(next(resumed), shadow("resumer", lambda: next(resumed)))  #> global resumer
def make_class(x):
    class Base:
        def name(self): return "base"
    class Derived(Base):
        kept = x
        def name(self): return super().name()
    return Derived
print(make_class(7).kept, make_class(7)().name())  #> 7 base
def generic[T](value: T) -> T: return T
print(generic(1), generic.__annotations__)  #> T {'value': T, 'return': T}
