import contextvars
import copy
import decimal
import pickle
import threading
from decimal import Context, Decimal, getcontext, localcontext
from fractions import Fraction


def attempt(action):
    try:
        print(repr(action()))
    except (ArithmeticError, TypeError, ValueError, KeyError) as error:
        print(type(error).__name__, error)


def raised(context):
    return [signal.__name__ for signal, is_set in context.flags.items() if is_set]


for rounding in "UP DOWN CEILING FLOOR HALF_UP HALF_DOWN HALF_EVEN 05UP".split():
    context = Context(3, "ROUND_" + rounding, -9, 9, traps=[])
    texts = "1.005 -1.015 9.995 1.0001 1e10 -1.26e-10 1e-20".split()
    print(*map(context.create_decimal, texts), context.add(Decimal("1e5"), Decimal("-1e-40")))
print(context)

numbers = [*map(Decimal, "7.50 -2 0.00 1e30 -inf nan7".split())]
for name in "add subtract multiply divide divide_int remainder quantize compare max".split():
    context = Context(traps=[])
    print(name, *[getattr(context, name)(a, b) for a in numbers[::2] for b in numbers], raised(context))

price = Decimal("1234567.8950")
print(price.sqrt(), Decimal("1.440").sqrt(), price**-3, Decimal("1.05") ** 10, pow(Decimal(7), 80, 13))
print(Decimal(2).ln(), Decimal(1).exp(), Decimal(2) ** Decimal("0.5"), price.scaleb(-3), price.fma(2, 1))
print(round(price), round(price, 2), int(-price), float(price), price.normalize(), divmod(-price, 7))
print(price.as_tuple(), price.as_integer_ratio(), Decimal((1, (0, 4, 2), -7)), Decimal(0.1), Decimal(" 1_0 "))
print(Decimal("1e-7"), Decimal("123e5").to_eng_string(), Decimal("١٢.٥"), Decimal("-0e3"), Decimal("-sNaN01"))
print([format(price, spec) for spec in ("", ",.2f", "015,.1f", "*^16.3e", ".3g", "+.0%", "n", "#.0f")])
print(f"{Decimal('-0.001'):z.1f} {Decimal('inf'):>10} {Decimal('0'):.2e}")
print(hash(Decimal("2.50")) == hash(2.5), Decimal("0.5") == Fraction(1, 2), price > 0.1, price == "x")
print(sorted(map(Decimal, "10 9.5 -inf 1e1 0".split())), len(str(Context(5000).divide(1, 7))))
print(pickle.loads(pickle.dumps(price)), copy.deepcopy(price) is price, Context(10**9).divide(1, 8))

for action in (
    lambda: Decimal("1.2.3"),
    lambda: Decimal("1e9999999999999999999999"),
    lambda: Decimal(None),
    lambda: Decimal((2, (1,), 0)),
    lambda: price + 0.5,
    lambda: price / 0,
    lambda: Decimal(0) / 0,
    lambda: Decimal("nan") < 1,
    lambda: Decimal(10) ** 10**7,
    lambda: Decimal(-1).ln(),
    lambda: price.quantize(Decimal("1e-30")),
    lambda: price.quantize(1, "nearest"),
    lambda: format(price, "d"),
    lambda: Context(prec=0),
    lambda: Context(traps=[decimal.Inexact]).divide(1, 3),
):
    attempt(action)


def third():
    print(Decimal(1) / 3)


with localcontext(prec=4):
    third()
    contextvars.Context().run(third)
    (thread := threading.Thread(target=third)).start()
    thread.join()
    third()
third()
print(getcontext().prec, type("Money", (Decimal,), {})("1.5") + 1)
