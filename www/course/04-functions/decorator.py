def traced(f):
    def wrapper(x):
        print("given", x)
        return f(x)
    return wrapper

@traced
def square(x):
    return x * x

print(square(5))
