# rules: scope=dynamic binding=copy typing=perl integers=wrap32 division=truncate truth=ruby logic=eager arguments=right-to-left tailCalls=eliminate assignment=global
import json
print("2147483647" + 1, "-7" / "2", "0" + 0 or 1)  #> -2147483648 -3 0
def read(): return depth
def enter(depth): return read()
def down(n, items):
    last = n
    items.append(n)
    return len(items) if n == 0 else down(n - 1, items[-1:])
mine = []
print(down(3000, mine), enter(4))  #> 2 4
print(last, mine, json.dumps({"a": [0, 1.5]}))  #> 0 [] {"a": [0, 1.5]}
