# rules: typing=perl
# The results of show() are those of Perl 5, in Python's spelling.
def show(value): print(repr(value))
show("4" + 2)  #> 6
show("4" + "2")  #> 6
show("a" + "b")  #> 0
show("3 apples" + "4 pears")  #> 7
show("4" - 2)  #> 2
show("4" * "2")  #> 8
show("9" / 2)  #> 4.5
show("7" % 4)  #> 3
show("2" ** 3)  #> 8
show("ab" * 3)  #> 0
show("" + 1)  #> 1
show(" 12 " + 0)  #> 12
show("0x1f" + 0)  #> 0
show("1e3x" + 0)  #> 1000
show("1e" + 0)  #> 1
show("1_0" + 0)  #> 1
show(".5" + 0)  #> 0.5
show("-.5." + 0)  #> -0.5
show("-inf" + 0)  #> -inf
show(-"4")  #> -4
show("4.7" | 0)  #> 4
show(None + 1)  #> 1
show("4" == 4)  #> True
show("abc" == 0)  #> True
show("1.0" == "1")  #> True
show("10" < "9")  #> False
show("10" < 9)  #> False
show("a" < 1)  #> True
show(None == 0)  #> True

print("abc" == "def", "a" < "b", __name__ == "__other__", [1] + [2])  #> False True False [1, 2]
