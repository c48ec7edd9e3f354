stack = [10, 3]
def minus(a, b): return a - b
print(minus(stack.pop(), stack.pop()))
