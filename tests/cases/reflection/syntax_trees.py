import ast

SOURCE = '''
import a.b as c
from .. import (d, e as f)
@decorate(1)
async def g[T: int, *U, **V](p, /, q: "é" = 1, *r: *U, s, t=2, **u) -> None:
    global h
    async with i as (j, k), l: await m
    async for n in o: yield n
    else: return
class C(B, metaclass=M):
    x: int = -1
    (y): list[1:2, ::3]
if a < b <= c: pass
elif not d and e or f: del g.h, i[0]
elif j: k **= 2 @ 3 + 4 - 5
else: assert l, u"m" 'n'
while (a := 1): break
try: raise A from b
except* (C, D) as e: continue
finally: print(*a, b=b"\\xff", **c)
type Pair[T = int] = tuple[T, T]
x = y = lambda: {1: 2.5, **z}, {3j}, [i for i in j if k], {a: b for a, b in c}, (d for d in e)
f"a{b!r:>{c}}d" "e" f"{g = }", t"h{ i :j}", ... if None else True
match a:
    case 1 | None | [b, *_] | {"c": d, **e} | F(g, h=-1) as i if j: pass
'''
for statement in ast.parse(SOURCE).body:
    print(ast.dump(statement))
    print([(n.lineno, n.col_offset, n.end_lineno, n.end_col_offset) for n in ast.walk(statement) if n._attributes])
print(ast.dump(ast.parse("1; 2", mode="single")), ast.parse("f(1, 2, [3])", mode="eval"))
print(ast.literal_eval("{'a': [1, (2.5, None)], 'b': -3j}"))
print(ast.Name("x"), ast.Return().value, ast.Module().body, ast.BinOp._field_types, ast.If.__doc__)
for attempt in (lambda: ast.Pass(1), lambda: ast.Name("a", id="b"), lambda: ast.parse("1 +")):
    try:
        attempt()
    except (TypeError, SyntaxError) as error:
        print(error)
