def puzzled(me, selector):
    return "what is " + selector + "?"
Object = {"doesNotUnderstand:": puzzled}
TRUE = Object | {"ifTrue:ifFalse:": lambda me, a, b: a()}
FALSE = Object | {"ifTrue:ifFalse:": lambda me, a, b: b()}
true, false = {"class": TRUE}, {"class": FALSE}

def send(me, selector, *args):
    if selector not in me["class"]:
        return send(me, "doesNotUnderstand:", selector)
    return me["class"][selector](me, *args)

blocks = lambda: "yes", lambda: "no"
print(send(true, "ifTrue:ifFalse:", *blocks))
print(send(false, "ifTrue:ifFalse:", *blocks))
print(send(true, "fly"))
