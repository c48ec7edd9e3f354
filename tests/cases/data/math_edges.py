def show(lines):
    for line in lines.strip().splitlines():
        results = []
        for source in line.split("; "):
            try:
                results.append(repr(eval(source)))
            except Exception as error:
                results.append(f"{type(error).__name__}: {error}")
        print(*results, sep=" | ")


from math import *

show(r'''
sqrt(-1); log(0); log(0.0); log(2, 1); log1p(-1); acos(2); acosh(0); atanh(1); sin(inf); gamma(0); gamma(200); exp(1000); pow(0, -1); fmod(1, 0); sqrt('a')
exp(1); log(10); log(8, 2); log2(2**1100); log10(1000); log10(0.001); log(10**400); sin(pi); cos(pi / 3); tan(pi / 4); asin(1); acos(-1); atan2(-0.0, -1); gamma(6); cbrt(8)
factorial(25); factorial(0); factorial(-1); factorial(2**70); comb(100, 50); comb(5, 2); comb(-1, 1); perm(5, 0); perm(2**70, 2); isqrt(10**40 - 1); gcd(); gcd(-12, 18); gcd(2**70, 0, 6); lcm(-4, 6); lcm(0, 0)
fsum([0.1] * 10); fsum([1e-16, 1, 1e16]); fsum([inf, -inf]); fsum([1e308] * 2); prod(range(1, 6)); sumprod([1, 2], [3, 4]); sumprod([0.1] * 10, [1] * 10); sumprod([1], [])
hypot(); hypot(3, 4); hypot(1e300, 1e300); hypot(nan, inf); dist((1, 1), (2, 2)); floor(-0.5); ceil(1e20); trunc('a'); modf(-2.0); frexp(8); ldexp(1, 9999); ulp(1); ulp(0)
nextafter(1, 2); nextafter(0, -1, steps=2); isclose(1, 1 + 1e-10); isclose(inf, inf); fma(2, 3, 4); fma(inf, 0, 1); remainder(5, 2); degrees(pi); radians(90)
''')
