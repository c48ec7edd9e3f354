# rules: tailCalls=eliminate
import sys
def names():
    frame, found = sys._getframe(1), []
    while frame: found.append(frame.f_code.co_name); frame = frame.f_back
    return found
def total(n, sum=0):
    return sum if n == 0 else total(n - 1, sum=sum + n)
def even(n): return n == 0 or odd(n - 1)
def odd(n):
    for _ in "loop":
        return n != 0 and even(*[n - 1])
class Walker:
    def __init__(self, n): return self.walk(n)
    def walk(self, n):
        if n: return self.walk(n - 1)
        self.stack = names()
    def __add__(self, n): return total(n)
print(total(5000), even(5001), Walker(5000).stack, Walker(0) + 3)  #> 12502500 False ['walk', '<module>'] 6
print(sorted([3000, 2], key=lambda n: total(n)), list(map(total, [2000])))  #> [2, 3000] [2001000]

def not_tail(n): return 1 + not_tail(n + 1)
try: not_tail(0)
except RecursionError: print("too deep")  #> too deep
def fail(): raise ValueError
def forward(): return fail()
def guarded():
    try: return forward()
    except ValueError as error:
        link = error.__traceback__
        return link.tb_frame.f_code.co_name, link.tb_next.tb_frame.f_code.co_name
print(guarded())  #> ('guarded', 'fail')
def generator():
    yield 1
    return total(3)
def start(): return generator()
def delegate(): print((yield from start()))
list(delegate())  #> 6
def construct(): return Walker(0)
def consume(): return list(map(total, [1]))
print(construct().stack, consume())  #> ['walk', 'construct', '<module>'] [1]
