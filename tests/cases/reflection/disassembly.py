import dis
import io


def f(items):
    for item in items:
        if item.size < LIMIT:
            return "small"


# Only what holds for any stack bytecode is checked.
instructions = list(dis.get_instructions(f))
for name in "LOAD_GLOBAL", "LOAD_ATTR":
    print([(it.argval, it.line_number) for it in instructions if it.opname == name])
print([it.argval for it in instructions if it.opcode in dis.hascompare])
print("'small'" in [it.argrepr for it in instructions if it.opcode in dis.hasconst])
targets = {it.jump_target for it in instructions} - {None}
print(targets == set(dis.findlabels(f.__code__.co_code)), len(targets) > 1)
print(dis.stack_effect(dis.opmap["BUILD_LIST"], 3), dis.opname[dis.opmap["NOP"]])
text = io.StringIO()
dis.dis("lambda: spam", file=text)
print("(spam)" in text.getvalue(), dis.code_info(f).splitlines()[2])
