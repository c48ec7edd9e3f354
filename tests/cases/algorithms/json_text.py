def show(source):
    for line in source.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "->", type(error).__name__, error)


import json
from decimal import Decimal

loop = []
loop.append(loop)
show(r"""
json.loads(' {"a": [1, -2.5e1, true, null, 12345678901234567890], "\\u00e9\\ud83d\\ude00\\n": {}, "ŧ": -Infinity} ')
json.loads('{"a": 1.10}', parse_float=Decimal, object_pairs_hook=list), json.loads('[{"a": 1}]', object_hook=len)
json.dumps({"b": (1, 2.0, None), 1: "é😀\"\x01", None: {}, 1.5: float("nan")}), json.dumps("é", ensure_ascii=False)
json.dumps({"b": [1, []], "a": {"c": {1}}}, indent=1, sort_keys=True, default=list), json.dumps({(): 1}, skipkeys=True)
json.dumps(loop)
json.dumps({(): 1})
json.dumps([float("inf")], allow_nan=False)
json.loads("[1,]")
json.loads("[1 2]")
json.loads('{"a" 1}')
json.loads("{'a': 1}")
json.loads('\n["a", ')
json.loads('"a')
json.loads('"\\x"')
json.loads('"\\u12"')
json.loads('"\t"')
json.loads("01")
""")
try:
    json.dumps({"a": [1, {2}]})
except TypeError as error:
    print(error, error.__notes__)
try:
    json.loads("[" * 1_000_000)
except RecursionError:
    print("too deep")
