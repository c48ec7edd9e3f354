table = {"x": 6, "__builtins__": None}
answer = eval("x * 7", table)
exec("y = x + 1", table)
print(answer, table["y"])
