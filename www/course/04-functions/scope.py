who = "global"

def greet():
    print(who)

def visit():
    who = "caller"
    greet()

visit()
