# rules: division=floor
from fractions import Fraction
from operator import truediv
half = 7
half /= 2
print(7 / 2, -7 / 2, 7 / -2, half, 7.0 / 2, 10**30 / 10**29)  #> 3 -4 -4 3 3.5 10
print(Fraction(7) / 2, truediv(3, 2), eval("7 / 2"))  #> 7/2 1.5 3
try: 1 / 0
except ZeroDivisionError as error: print(error)  #> division by zero
