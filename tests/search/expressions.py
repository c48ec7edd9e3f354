"""The expressions of random programs. In a template, `$i` is an expression of kind `i`, and `@i` is
a variable of that kind."""

KINDS = {
    "i": "int",
    "f": "float",
    "b": "bool",
    "s": "str",
    "y": "bytes",
    "l": "list of ints",
    "t": "tuple",
    "d": "dict",
    "e": "set of ints",
    "o": "object",
    "a": "anything",
}


def rows(text):
    return [template.strip() for line in text.strip().splitlines() for template in line.split(" ¦ ")]


LEAVES = {
    "i": rows("""
        0 ¦ 1 ¦ 2 ¦ 3 ¦ 5 ¦ 7 ¦ 10 ¦ (-1) ¦ (-4) ¦ 255 ¦ 1 ¦ 2 ¦ 3 ¦ True ¦ 2147483647 ¦ (-2147483648)
        562949953421311 ¦ 562949953421312 ¦ (-562949953421313) ¦ 9007199254740993 ¦ (2**63) ¦ (10**25)
    """),
    "n": rows("0 ¦ 1 ¦ 2 ¦ 3 ¦ 1 ¦ 2 ¦ 4"),
    "k": rows("0 ¦ 1 ¦ -1 ¦ 0 ¦ -1 ¦ 2 ¦ -2 ¦ 5"),
    "f": rows("""
        0.0 ¦ (-0.0) ¦ 1.0 ¦ 0.1 ¦ 2.5 ¦ (-3.75) ¦ 1e16 ¦ 1e-7 ¦ 123456.789 ¦ 0.5 ¦ 1e308 ¦ 5e-324
    """),
    "b": rows("True ¦ False"),
    "s": rows(r"""
        '' ¦ 'a' ¦ 'ab' ¦ 'Hello, World' ¦ ' x y ' ¦ '12' ¦ 'a,b,,c' ¦ 'éß' ¦ 'Σσ日本' ¦ 'a😀b'
        'l1\nl2\r\n' ¦ "it's" ¦ '\t-3.5' ¦ 'aaa'
    """),
    "y": rows(r"b'' ¦ b'a' ¦ b'a b,c' ¦ b'\x00\xff' ¦ bytearray(b'xyz')"),
    "l": rows("[] ¦ [1] ¦ [3, 1, 2] ¦ [0, 0, 5, -1] ¦ [4, 8, 15, 16, 23]"),
    "t": rows("() ¦ (1,) ¦ (1, 2) ¦ (2, 'a') ¦ (3, 2, 1)"),
    "d": rows("{} ¦ {1: 2} ¦ {'a': 1, 'ab': 2} ¦ {0: 0, 1: 1, 2: 4}"),
    "e": rows("set() ¦ set([1]) ¦ set([8, 0, 16]) ¦ set(range(5)) ¦ set([-1, 255, 3])"),
    "o": rows("V(1) ¦ V(0) ¦ W(2) ¦ W(-3)"),
    "a": rows("None ¦ ... ¦ 1 ¦ 'a' ¦ 2.5 ¦ 1j ¦ [1, 2] ¦ (1, [2]) ¦ {'a': 1} ¦ range(3) ¦ int"),
    "r": rows("range(3) ¦ range(2) ¦ range(5, 0, -2) ¦ (1, 2) ¦ count(3)"),
    "x": rows("ValueError ¦ KeyError ¦ TypeError ¦ ZeroDivisionError ¦ Oops ¦ StopIteration"),
    "c": rows("< ¦ <= ¦ == ¦ != ¦ > ¦ >="),
    "p": rows("+ ¦ - ¦ + ¦ - ¦ & ¦ | ¦ ^"),
    "q": rows("+ ¦ - ¦ * ¦ / ¦ // ¦ %"),
}

# These suit any kind, which `?` stands for.
GENERAL = rows("""
    ($? if $b else $?) ¦ ($? or $?) ¦ ($? and $?) ¦ say($?) ¦ (@? := $?) ¦ (lambda: $?)()
    (lambda z=$?: z)() ¦ [$?, $?][$b] ¦ ($? if $a else $?) ¦ (Noisy($n), $?)[1] ¦ Noisy($n).give($?)
""")

BRANCHES = {
    "i": rows("""
        ($i $p $i) ¦ (@i $p $i) ¦ (@i + 1) ¦ ($i - @i) ¦ ($i * $n) ¦ ($i * $i % 1000003) ¦ (@i * @i)
        ($i // ($i or 3)) ¦ ($i % ($i or -7)) ¦ ($i // $k) ¦ ($i << $n) ¦ ($i >> $n) ¦ (1 << $i % 70)
        (-$i) ¦ (~$i) ¦ abs($i) ¦ ($k ** $n) ¦ pow($i, $n, 97) ¦ len($s) ¦ len($l) ¦ len($d) ¦ len($e)
        sum($r) ¦ min($i, $i) ¦ max($r, default=$i) ¦ max($r, key=lambda z: -z, default=0) ¦ $l[$k]
        int($f) ¦ round($f) ¦ round($i, $k) ¦ int($b) ¦ $s.find($s) ¦ $s.count($s) ¦ $s.rfind($s, $k)
        $l.count($i) ¦ @l.pop() ¦ $d.get($i, 0) ¦ @d.setdefault($n, $i) ¦ @d.pop($n, -1) ¦ $o.v
        $o.twice ¦ $o.add($i) ¦ $o.add(by=$i) ¦ $o[$i] ¦ $o($i, $i) ¦ len($o) ¦ ($i).bit_length()
        divmod($i, $i or 1)[$b] ¦ hash($i) ¦ hash(($i, $f)) ¦ next(iter($r), -1) ¦ ord(($s + 'z')[0])
        int.from_bytes($y) ¦ (@i + (@i := $i)) ¦ (@i + bump() + @i) ¦ int(str($i)) ¦ ($b + $b)
    """),
    "f": rows("""
        ($f $q $f) ¦ (@f $q $i) ¦ ($i $q $f) ¦ ($i / ($i or 7)) ¦ (-$f) ¦ abs($f) ¦ float($i)
        round($f, $k) ¦ (@f * @f + $f) ¦ ($f ** 2) ¦ float(repr($f)) ¦ sum([$f, $f, $i]) ¦ max($f, $f)
    """),
    "b": rows("""
        ($i $c $i) ¦ (@i $c $n) ¦ ($f $c $i) ¦ ($f $c $f) ¦ ($s $c $s) ¦ ($l $c $l) ¦ ($e $c $e)
        ($i $c $i $c $i) ¦ ($a == $a) ¦ (not $a) ¦ (not $b) ¦ ($i in $r) ¦ ($s in $s) ¦ ($i not in $e)
        ($i in $d) ¦ ($a is None) ¦ ($a is not None) ¦ any(z > $i for z in $r) ¦ all($r) ¦ bool($o)
        ($o $c $o) ¦ isinstance($a, (int, str)) ¦ $s.startswith($s) ¦ $s.isdigit() ¦ $s.istitle()
        ($i in (1, 2, 3)) ¦ ($i in {0, 5}) ¦ $e.isdisjoint($r) ¦ ($d == $d) ¦ hasattr($o, 'w')
    """),
    "s": rows(r"""
        ($s + $s)[:30] ¦ (@s + 'x') ¦ ($s * $n)[:30] ¦ $s[$k:] ¦ $s[$k:$k] ¦ $s[::$k or 1] ¦ $s[$k]
        str($a) ¦ repr($a) ¦ ascii($s) ¦ $s.upper() ¦ $s.lower() ¦ $s.title() ¦ $s.swapcase()
        $s.strip() ¦ $s.lstrip($s) ¦ $s.replace($s, '-', $k) ¦ $s.center(9, '*') ¦ $s.zfill($n)
        '/'.join($s.split()) ¦ '/'.join($s.rsplit(',', $k)) ¦ ','.join(map(str, $r)) ¦ hex($i)
        $s.partition(',')[$n % 3] ¦ $s.removeprefix($s) ¦ $s.expandtabs($n) ¦ ''.join(sorted($s))
        f'{ $a }' ¦ f'{ $i :>{$n}}|{ $s !r:^8}' ¦ f'{ $f :.{$n}f}' ¦ f'{ $i :+,}{ $f :10.3g}' ¦ f'{@i=}'
        f'{ $i :#06x}{ $o }' ¦ f'{ $f :e}{ $f :.1%}' ¦ ('%s-%5d' % ($a, $i)) ¦ ('%.2f %r' % ($f, $s))
        '{} {k}'.format($a, k=$i) ¦ '{0.v:3}{1[0]}'.format($o, $l) ¦ $y.decode('latin-1') ¦ $y.hex()
        type($a).__name__ ¦ format($i, '_b') ¦ str($s.splitlines($b)) ¦ str(sorted(locals().keys() & {'i0', 'z'}))
    """),
    "y": rows("""
        $s.encode() ¦ ($y + $y)[:20] ¦ $y[$k:] ¦ bytes(z % 256 for z in $r) ¦ $y.upper() ¦ bytearray($y)
        $y.replace(b'a', $y)[:20] ¦ ($i % 65536).to_bytes(2, 'little') ¦ (b'%d' % $i)
    """),
    "l": rows("""
        [$i, $i] ¦ [$i, *$r, $i][:9] ¦ ($l + $l)[:9] ¦ ($l * $n)[:9] ¦ $l[$k:$k] ¦ $l[::$k or 2]
        list($r) ¦ sorted($r) ¦ sorted($r, key=lambda z: z % 3, reverse=$b) ¦ $l.copy() ¦ list($y)
        [z + $i for z in $r] ¦ [@i for @i in $r] ¦ [z for z in $r if $b] ¦ [$i for i0 in $r if i0 != $n]
        [z * w for z in $r for w in range(z % 3)][:9] ¦ [g() for g in [lambda: z for z in $r]]
        [z + w for z, w in zip($r, $r)] ¦ [z * w for z, w in enumerate($r, $k)] ¦ [(@i := z) for z in $r]
        [sum([w for w in range(z % 4)]) for z in $r]
    """),
    "t": rows("""
        ($i, $s) ¦ ($i, $i) ¦ ($f, $b, None) ¦ (*$r,) ¦ tuple($r) ¦ ($t + $t)[:6] ¦ $t[::-1]
        divmod($i, 7) ¦ $s.rpartition('a') ¦ (@i, (@i := $i), @i) ¦ spread(*$r, k=$i) ¦ spread($i, **{'j': $s})
    """),
    "d": rows("""
        {$i: $i, $s: $i} ¦ {**$d, $n: $i} ¦ ($d | $d) ¦ {z: z * $i for z in $r} ¦ dict(zip($s, $r))
        dict.fromkeys($r, $i) ¦ dict(a=$i) ¦ $d.copy() ¦ {w: 1 for z, w in $d.items()} ¦ dict(reversed($d.items()))
    """),
    "e": rows("""
        {@i, $i} ¦ set($r) ¦ ($e | $e) ¦ ($e & $e) ¦ ($e - $e) ¦ ($e ^ $e) ¦ {z % 11 for z in $r}
        $e.union($r) ¦ {*$r, $i} ¦ $e.difference($r) ¦ $e.intersection($r)
    """),
    "o": rows("V($i) ¦ W($i) ¦ ($o + $o) ¦ ($o + $i) ¦ ($i + $o) ¦ (-$o) ¦ W.make($i) ¦ max($o, $o)"),
    "r": rows("""
        $l[:5] ¦ $l[:5] ¦ range($n) ¦ range($k, $n) ¦ count($n) ¦ reversed($l[:4]) ¦ sorted($e)[:4]
        (z + $i for z in $r) ¦ map(lambda z: z - $i, $r) ¦ filter(None, $r) ¦ iter($l[:4]) ¦ $o
        list($d.values())[:4]
    """),
    "a": rows("""
        $i ¦ $i ¦ $f ¦ $s ¦ $s ¦ $l ¦ $t ¦ $d ¦ $e ¦ $o ¦ $b ¦ $y ¦ [$t, $s] ¦ {$s: $l} ¦ ($a $q $a)
        ($a $c $a) ¦ $a[$a] ¦ (-$a) ¦ len($a) ¦ $a.v ¦ complex($f, $n) ¦ $s.split($s or None) ¦ int($s)
        list($d.items()) ¦ frozenset($r) ¦ range($k, $i, 3)[$k:] ¦ $x($i) ¦ $a($a) ¦ slice($k, $a)
    """),
}
