# rules: truth=ruby
class Never:
    def __bool__(self): return False
    def __repr__(self): return "Never"
print([value for value in (0, 0.0, "", [], {}, Never(), False, None) if value])  #> [0, 0.0, '', [], {}, Never]
zero = 0
print(not 0, not zero, not None, zero or 5, zero and 5, None or zero, "yes" if "" else "no")  #> False False True 0 5 0 yes
if 0: print("literal")  #> literal
while zero:
    print("loop")  #> loop
    zero = None
assert []
match 1:
    case 1 if 0: print("guard")  #> guard
print(bool(0), any([0]), list(filter(None, [0, 1])))  #> False False [1]
