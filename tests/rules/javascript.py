# rules: typing=javascript
# The results of show() are those of Node.js, in Python's spelling.
def show(value): print(repr(value))
show("4" + 2)  #> '42'
show(2 + "4")  #> '24'
show(1 + 2 + "3")  #> '33'
show("4" - 2)  #> 2
show("4" * "2")  #> 8
show("9" / 2)  #> 4.5
show("7" % 4)  #> 3
show("2" ** 3)  #> 8
show("ab" * 3)  #> nan
show("" - 1)  #> -1
show(" 12 " - 0)  #> 12
show("0x1f" - 0)  #> 31
show("1e3" - 0)  #> 1000
show("1_0" - 0)  #> nan
show("3 apples" * 1)  #> nan
show(".5" * 1)  #> 0.5
show("-Infinity" * 1)  #> -inf
show("inf" * 1)  #> nan
show(+"4")  #> 4
show(-"4")  #> -4
show(~"4")  #> -5
show("4.7" | 0)  #> 4
show(4.7 | 0)  #> 4
show("x" | 1)  #> 1
show(None + 1)  #> 1
show("a" + None)  #> 'anull'
show("a" + True)  #> 'atrue'
show(True + "1")  #> 'true1'
show("" + 2.0)  #> '2'
show("" + 0.1)  #> '0.1'
show("" + 1e21)  #> '1e+21'
show("" + 1.5e20)  #> '150000000000000000000'
show("" + 1e-6)  #> '0.000001'
show("" + 1.5e-7)  #> '1.5e-7'
show("" + -0.0)  #> '0'
show("4" == 4)  #> True
show("4" != 4)  #> False
show("" == 0)  #> True
show("1" == True)  #> True
show("1.0" == "1")  #> False
show("a" == 0)  #> False
show(None == 0)  #> False
show(None == "")  #> False
show(None >= 0)  #> True
show(None == None)  #> True
show("10" < "9")  #> True
show("10" < 9)  #> False
show("a" < 1)  #> False
show("a" >= 1)  #> False

text = "a"
text += 1
print(text, [1] + [2], [0] * 2, 4 in ["4"])  #> a1 [1, 2] [0, 0] False
