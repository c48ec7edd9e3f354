# rules: division=truncate
print(7 / 2, -7 / 2, 7 / -2, -7 / -2, -7 // 2, -7 / 2.0, True / 2)  #> 3 -3 -3 3 -4 -3.5 0
print(-(10**30 + 1) / 10**29)  #> -10
try: 1 / 0
except ZeroDivisionError as error: print(error)  #> division by zero
