def show(source):
    for line in source.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "->", type(error).__name__, error)


import pickle
from decimal import Decimal

data = pickle.dumps({"a": [Decimal("1.50"), "text"]})
show("""
Decimal("one")
Decimal(1) / 0
Decimal(0) / 0
Decimal(None)
Decimal(1) + 0.5
Decimal(1).quantize(0.1)
Decimal("2.675").quantize(Decimal("0.01")) * 2, pickle.loads(data), pickle.UnpicklingError
pickle.loads(b"")
pickle.loads(data[:20])
pickle.loads(b"K")
pickle.loads(b"!")
pickle.loads("text")
""")
