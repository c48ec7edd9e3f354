# Measures decimal and fractions arithmetic.
from decimal import ROUND_HALF_EVEN, Decimal
from fractions import Fraction

cent = Decimal("0.01")
rates = [Decimal("0.0013"), Decimal("0.00894")]
total = Decimal(0)
for call in range(40000):
    price = (rates[call & 1] * (call * 37 % 900)).quantize(cent, ROUND_HALF_EVEN)
    total += price + (price * Decimal("0.0675")).quantize(cent)
harmonic = sum(Fraction(1, n) for n in range(1, 2000))
mean = sum(Fraction(n % 17, n % 13 + 1) * Fraction(3, 4) for n in range(50000)) / 50000
print(total, harmonic.denominator % 1000003, mean)
