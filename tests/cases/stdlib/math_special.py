import math

print([math.gamma(x) for x in (0.5, 5, 5.5, -1.5, 30.2, 150.5, -150.5, 1e-30)])
print([math.lgamma(x) for x in (0.5, 1, 3, 10.1, -2.5, 1e10)])
print([math.cbrt(x) for x in (27, -8, 2, 0.001, 1e300, 5e-324)])
