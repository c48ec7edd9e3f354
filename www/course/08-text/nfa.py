moves = {(0, "a"): {0, 1},
         (0, "b"): {0},
         (1, "b"): {2}}
states = {0}
for char in "aab":
    after = set()
    for s in states:
        after |= moves.get((s, char), set())
    states = after
print(2 in states)
