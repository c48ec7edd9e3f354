# Measures big integers that grow as digits of e and of a square root stream out.
from itertools import islice


def digits_of_e():
    numerator, denominator, weight, term = 2, 1, 1, 1
    while True:
        digit = numerator // denominator
        if digit == (numerator + 2 * weight) // denominator:
            yield digit
            numerator, weight = (numerator - digit * denominator) * 10, weight * 10
        else:
            term += 1
            numerator, denominator = numerator * term + weight, denominator * term


def square_root(number):
    guess = 1 << (number.bit_length() + 1) // 2
    while (better := (guess + number // guess) >> 1) < guess:
        guess = better
    return guess


def fibonacci(count):
    a, b = 0, 1
    for _ in range(count):
        a, b = b, a + b
    return a


print(sum(islice(digits_of_e(), 9000)), square_root(2 * 10 ** 60000) % 10 ** 12, fibonacci(90000) % 10 ** 12)
