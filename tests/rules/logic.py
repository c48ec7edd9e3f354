# rules: logic=eager
seen = []
def note(value):
    seen.append(value)
    return value
print(note(0) and note(1), note(2) or note(3), seen)  #> 0 2 [0, 1, 2, 3]
seen.clear()
if note(1) or note(0) and note(2) or note(3): print(seen)  #> [1, 0, 2, 3]
print(1 and 2 and 3, 1 and 0 and 3, 0 or "" or None, not (0 or 4))  #> 3 0 None False
items = []
try:
    while items and items[0]: pass
except IndexError as error: print(error)  #> list index out of range
print(1 if True else 1 / 0, 2 < 1 < 1 / 0)  #> 1 False
