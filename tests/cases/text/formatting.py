def show(*calls):
    for call in calls:
        try:
            print(ascii(call()))
        except Exception as error:
            print(type(error).__name__, ascii(str(error)))


class Point:
    x = [1.5, {"k": "v"}]

    def __format__(self, spec):
        return f"<{spec}>"

    def __repr__(self):
        return "Pé"


show(
    lambda: "%5s|%-5d|%+.2f|%#06x|%.3d|%c%c|%%|%r|%a" % ("a", 3.9, 2.345, 255, 7, 65, "é", Point(), Point()),
    lambda: "%*.*s|%*d" % (4, 1, "abc", -3, 1),
    lambda: "%(a)s %((b))05d" % {"a": None, "(b)": -4},
    lambda: b"%b %5.1s %a %c" % (bytearray(b"x"), b"yz", "é", 255),
    lambda: bytearray(b"%d") % 1,
    lambda: "%d" % "1",
    lambda: "%x" % 1.0,
    lambda: "%s %s" % (1,),
    lambda: "%s" % (1, 2),
    lambda: "%y" % 1,
    lambda: "%" % (),
    lambda: b"%s" % "a",
    lambda: "{0.x[0]:{1}.{p}f} {0.x[1][k]:*^4} {0:{1}} {0!a} {{}}".format(Point(), 6, p=2),
    lambda: "{a}".format_map({"a": 1}),
    lambda: "{} {0}".format(1),
    lambda: "{1}".format(1),
    lambda: "{a}".format(),
    lambda: "{".format(),
    lambda: "{!x}".format(1),
    lambda: "{:{:{}}}".format(1, 2, 3),
    lambda: format("a", "+"),
    lambda: format("a", "d"),
)
width = 4
template = t"a{width!r:>{width}}{width=}"
print(template, list(template + t"z"), template.values)
show(lambda: template + "z")
