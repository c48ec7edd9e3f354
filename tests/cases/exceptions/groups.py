# Splitting groups, and what except* lets through.
def tree():
    return ExceptionGroup("top", [ValueError(1), ExceptionGroup("in", [TypeError(2), ValueError(3)]), KeyError(4)])


print(tree().split(ValueError), tree().subgroup(lambda e: e.args == (2,)), tree().subgroup(OSError), sep="\n")


def run(error, action):
    try:
        try:
            raise error
        except* ValueError as values:
            print("  caught", repr(values))
            if action == "again":
                raise
            if action == "new":
                raise OSError("new")
        except* TypeError as types:
            print("  caught", repr(types))
    except BaseException as left:
        print("  left", repr(left))


for action in ["none", "again", "new"]:
    print(action)
    for error in [tree(), ValueError(0), KeyError(0)]:
        run(error, action)

for wrong in [ExceptionGroup, 5]:
    try:
        try:
            raise tree()
        except* wrong:
            pass
    except TypeError as error:
        print(error)


class Coded(ExceptionGroup):
    def derive(self, exceptions):
        return Coded("derived", exceptions)


group = Coded("m", [KeyError(), OSError()])
group.add_note("kept")
print([(part, part.__notes__) for part in group.split(KeyError)])
