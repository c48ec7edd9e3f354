import sys

for attempt in lambda: int(1, 2, 3), lambda: str(1, 2, 3, 4), lambda: sys.set_int_max_str_digits(5):
    try:
        attempt()
    except (TypeError, ValueError) as error:
        print(error)
