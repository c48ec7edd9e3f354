"""Seeded random programs. A seed fixes a program."""

import random
import re

from expressions import BRANCHES, GENERAL, KINDS, LEAVES, rows

SIMPLE = rows("""
    @? = $? ¦ @? = $? ¦ @? = $? ¦ @? = @? = $? ¦ @?, @? = @?, $? ¦ print($?) ¦ print($?, @?) ¦ $?
    @i $p= $i ¦ @i += 1 ¦ @i *= $k ¦ @i //= $i or 2 ¦ @i %= 1000 ¦ @f $q= $f ¦ @s += $s[:3] ¦ @o += $i
    @l += $l[:2] ¦ @l.append($i) ¦ @l.insert($k, $i) ¦ @l[$k] = $i ¦ @l[$k] $p= $i ¦ @l[$k:$k] = $r
    del @l[$k:$k] ¦ @l.sort(reverse=$b) ¦ @l.reverse() ¦ @l.remove($n) ¦ @l[$k], @l[$k] = @l[$k], @l[$k]
    @d[$i] = $i ¦ @d[$s] = $i ¦ @d[$n] += 1 ¦ del @d[$n] ¦ @d.update($d) ¦ @d |= $d ¦ print(@d.popitem())
    @e.add(int($i)) ¦ @e.discard($i) ¦ @e ^= $e ¦ @e.update($r) ¦ @o.v = $i ¦ @o.v $p= $i ¦ @o.w = $s
    print(vars(@o)) ¦ @i, *@l = $r ¦ *@l, @i, @i = $r ¦ @i, @a = $t ¦ (@i, @s), @f = ($i, $s), $f
    @i, @l[@i % 2] = $i, $i ¦ assert $b, $s ¦ held = Noisy($n) ¦ held = None ¦ @o.__class__ = W
    print($a, $a, sep=$s) ¦ V.twice = property(lambda self: $n)
""")
RARE = rows("del @? ¦ raise $x($i) ¦ raise $x from $x($s) ¦ raise ¦ @? = $a ¦ del @o.v")
PATTERNS = rows("""
    0 | 1 ¦ None ¦ True ¦ 'a' | 'ab' ¦ int(@i) ¦ str() as @s ¦ float(@f) ¦ [] ¦ [@a] ¦ [@a, *_]
    [int(@i), *_, @a] ¦ (1, 2) ¦ (@a, 'a' | 2) ¦ {1: @i} ¦ {'a': @i, **@d} ¦ V(0) ¦ W(v=@i) ¦ V(@i)
    list([_, _, *@l]) ¦ -1 | 2.5 | 1j ¦ bytes() | bytearray() ¦ [[*_], _] | [_, [*_]]
""")
# Parameters, and ways to pass arguments to them. Some of those are wrong.
SIGNATURES = [
    ("", ["", "", "", "$i"]),
    ("i0", ["$i", "$i", "i0=$i", "*$r"]),
    ("i1, s0='d'", ["$i", "$i, $s", "s0=$s, i1=$i", "$i, i1=$i"]),
    ("i0, /, l0=[], *, f0=1.5", ["$i", "$i, $l", "$i, f0=$f", "$i, **{'l0': $l}"]),
    ("*t0, **d0", ["", "$i, $s", "*$r, a=$i", "a=$i, **{'b': $i}"]),
]
VARIABLES = [kind + digit for kind in KINDS for digit in "01"]


class Scope:
    def __init__(self, kind, calls=()):
        self.kind, self.calls, self.loops = kind, list(calls), 0


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.lines, self.indent, self.names = [], 0, 0
        self.scope = Scope("module")

    def chance(self, probability):
        return self.random.random() < probability

    def fill(self, template, depth):
        def part(found):
            kind = found[2]
            return kind + self.pick("01") if found[1] == "@" else self.expression(kind, depth)

        return re.sub(r"([$@])([a-z])", part, template)

    def expression(self, kind, depth):
        if depth <= 0 or kind not in BRANCHES or self.chance(0.25):
            is_variable = kind in KINDS and self.chance(0.6)
            return kind + self.pick("01") if is_variable else self.pick(LEAVES[kind])
        if kind == "i" and self.scope.calls and self.chance(0.15):
            template = self.pick(self.scope.calls)
        elif kind == "i" and self.scope.kind in ("generator", "coroutine") and self.chance(0.05):
            template = "((yield $i) or 0)" if self.scope.kind == "generator" else "(await Guard($i, 0))"
        elif kind in KINDS and self.chance(0.2):
            template = self.pick(GENERAL).replace("?", kind)
        else:
            template = self.pick(BRANCHES[kind])
        return self.fill(template, depth - 1)

    def line(self, template):
        template = template.replace("?", self.pick("iiii" + "".join(KINDS)))
        while True:
            text = self.fill(template, self.pick((0, 1, 1, 2, 2, 3)))
            # Most of these are misplaced, and would make the whole program a syntax error.
            if not (re.search(r":=|yield|await", text) and re.search(r" for .* in |lambda", text)):
                break
            if self.chance(0.03) or re.search(r":=|yield|await", template):
                break
        self.lines.append("    " * self.indent + text)

    def suite(self, header, depth, *, first=(), last=(), loops=0):
        self.line(header)
        self.indent += 1
        self.scope.loops += loops
        calls = list(self.scope.calls)
        for template in first:
            self.line(template)
        for _ in range(self.random.randint(1, 3)):
            self.statement(depth - 1)
        for template in last:
            self.line(template)
        self.scope.calls = calls
        self.scope.loops -= loops
        self.indent -= 1

    def guarded(self, write):
        self.line("try:")
        self.indent += 1
        write()
        self.indent -= 1
        self.line("except Exception as error: caught(error)")

    def name(self, prefix):
        self.names += 1
        return f"{prefix}{self.names}"

    def statement(self, depth):
        if depth > 0 and self.chance(0.55):
            self.pick(COMPOUND)(self, depth)
        elif self.chance(0.2):
            self.jump()
        elif self.chance(0.35):
            self.guarded(lambda: self.line(self.pick(RARE if self.chance(0.1) else SIMPLE)))
        else:
            self.line(self.pick(RARE if self.chance(0.03) else SIMPLE))

    def jump(self):
        choices = ["pass"] + ["break", "continue"] * bool(self.scope.loops)
        choices += {
            "function": ["return $i"],
            "generator": ["return $i", "yield $i", "@a = yield $i", "@a = yield from $r"],
            "coroutine": ["return $i", "@i = await Guard($i, 0)"],
        }.get(self.scope.kind, [])
        self.line(self.pick(("", "if $b: ")) + self.pick(choices))

    def branch(self, depth):
        self.suite(self.pick(("if $b:", "if $?:", "if $b and not $b or $b:")), depth)
        for header in ("elif $b:", "else:"):
            if self.chance(0.4):
                self.suite(header, depth)

    def loop(self, depth):
        if self.chance(0.3):
            turns = self.name("turns")
            self.line(f"{turns} = 0")
            header = self.pick((f"while {turns} < $n:", f"while $b and {turns} < 3:"))
            self.suite(header, depth, first=[f"{turns} += 1"], loops=1)
        else:
            headers = ("@i in $r", "@i in $r", "@i, @s in enumerate($s[:3])", "@a in @d", "@o.v in $r")
            self.suite(f"for {self.pick(headers)}:", depth, loops=1)
        if self.chance(0.25):
            self.suite("else:", depth)

    def attempt(self, depth):
        self.suite("try:", depth, last=["if $b: raise $x($i)"] * self.chance(0.5))
        handles = self.chance(0.75)
        if handles:
            if self.chance(0.5):
                self.suite(self.pick(("except $x:", "except ($x, $x) as @a:")), depth)
            self.suite("except Exception as error:", depth, first=["caught(error)"])
            if self.chance(0.3):
                self.suite("else:", depth)
        if not handles or self.chance(0.3):
            self.suite("finally:", depth)

    def group(self, depth):
        self.suite("try:", depth, last=["raise ExceptionGroup('g', [$x($i), $x($s)])"])
        self.line("except* $x as group: print(repr(group), $a)")
        self.line("except* ($x, $x): " + self.pick(("raise", "print($a)", "raise $x(1)")))

    def manage(self, depth):
        word = "async with" if self.scope.kind == "coroutine" and self.chance(0.6) else "with"
        items = ("Guard($i, $b) as @i", "Guard($i, $b)", "Guard($i, 0), Guard($i, $b) as @o.v")
        self.suite(f"{word} {self.pick(items)}:", depth)

    def match(self, depth):
        self.line(self.pick(("match $a:", "match $?:")))
        self.indent += 1
        for _ in range(self.random.randint(1, 4)):
            self.suite(f"case {self.pick(PATTERNS)}{self.pick(('', '', ' if $b'))}:", depth - 1)
        if self.chance(0.5):
            self.suite("case _:", depth - 1)
        self.indent -= 1

    def body(self, kind, header, parameters, depth):
        """Each variable is a parameter, a local, or shared with the scope around."""
        outer, self.scope = self.scope, Scope(kind, self.scope.calls)
        others = [name for name in VARIABLES if name not in parameters]
        shared = [name for name in others if self.chance(0.3)]
        own = [name for name in others if name not in shared]
        in_function = outer.kind not in ("module", "class")
        visible = [name for name in shared if in_function and name in outer.own]
        self.scope.own = set(VARIABLES) - set(shared) | set(visible)
        declarations = [("nonlocal", visible), ("global", [n for n in shared if n not in visible])]
        first = [f"{word} {', '.join(names)}" for word, names in declarations if names]
        first.append("; ".join(f"{name} = {self.pick(LEAVES[name[0]])}" for name in own) or "pass")
        last = ["yield $i"] * (kind == "generator") + ["print(@i, @?, @?)", "return $i"]
        self.suite(header, depth + self.chance(0.5), first=first, last=last)
        self.scope = outer

    def define(self, depth):
        name, (parameters, arguments) = self.name("f"), self.pick(SIGNATURES)
        name = "do_" + name
        kind = self.pick(("function", "function", "generator", "coroutine"))
        header = f"{'async ' * (kind == 'coroutine')}def {name}({parameters}):"
        self.body(kind, header, parameters, depth)
        call = f"{name}({self.pick(arguments)})"
        if kind == "function":
            self.guarded(lambda: self.line(f"for _ in range(3): print({call})"))
            self.scope.calls.append(call)
        elif kind == "coroutine":
            self.guarded(lambda: self.line(f"drive({call})"))
        else:
            self.line(f"running = {name}({arguments[0]})")
            uses = rows("""
                next(running) ¦ next(running, 9) ¦ running.send($i) ¦ running.throw($x($i))
                running.close() ¦ list(running) ¦ sum(running) ¦ [*zip(running, $r)]
            """)
            for _ in range(3):
                self.guarded(lambda: self.line(f"print({self.pick(uses)})"))
            self.guarded(lambda: self.line("running.close()"))

    def subclass(self, depth):
        name = self.name("C")
        self.line(f"class {name}({self.pick(('V', 'W', 'W, V'))}):")
        self.indent += 1
        self.line(self.pick(("w = $n", "__slots__ = ('v',)", "w = [z for z in range($n)]", "pass")))
        methods = rows("""
            add(self, by=0) ¦ __getitem__(self, i0) ¦ __call__(self, i0, i1) ¦ __len__(self)
            __lt__(self, o0) ¦ __eq__(self, a0) ¦ __radd__(self, a0) ¦ __contains__(self, a0)
        """)
        for method in self.random.sample(methods, 2):
            self.body("function", f"def {method}:", method, depth - 1)
        self.indent -= 1
        self.line(f"@o = {name}($i)")

    def program(self):
        for name in VARIABLES:
            self.line(f"{name} = {self.pick(LEAVES[name[0]])}")
        for _ in range(self.random.randint(2, 4)):
            write = self.pick((Writer.define, Writer.define, Writer.statement, self.pick(COMPOUND)))
            self.guarded(lambda write=write: write(self, self.pick((1, 2, 2, 3))))
        self.line(f"print({', '.join(VARIABLES)})")
        return "\n".join(self.lines) + "\n"


COMPOUND = [Writer.branch, Writer.loop, Writer.attempt] * 3 + [Writer.manage, Writer.match] * 2
COMPOUND += [Writer.define, Writer.subclass, Writer.group]


def program(seed):
    return Writer(seed).program()
