# rules: assignment=global
def leak(parameter):
    parameter = 2
    made = parameter
    for index in range(3): pass
    first, *rest = "abc"
    typed: int = 4
    [(walrus := item) for item in "yz"]
    import math
    def inner(): pass
    class Inner: attribute = 1
leak(1)
print(made, index, first, rest, typed, walrus)  #> 2 2 a ['b', 'c'] 4 z
print([name for name in ("parameter", "item", "math", "inner", "Inner", "attribute") if name in globals()])  #> []

count = 0
def add(): count += 1
add(); add()
print(count)  #> 2

def fib(n):
    if n < 2: return n
    left = fib(n - 1)
    right = fib(n - 2)
    return left + right
print(fib(4))  #> 2

def counter(start):
    def step():
        start += 1
        return start
    return step
def shared():
    total = 0
    def step():
        nonlocal total
        total += 1
    return step
one, other = counter(10), counter(20)
print(one(), one(), other(), "start" in globals())  #> 11 12 21 False
shared()()
print(total)  #> 1
try: exec("def f():\n    nonlocal missing")
except SyntaxError as error: print(error.msg)  #> no binding for nonlocal 'missing' found
