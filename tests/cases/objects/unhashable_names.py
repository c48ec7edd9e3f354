class Outer:
    class Inner:
        __hash__ = None
        __module__ = "shapes"


for build in (lambda key: {key: 1}), (lambda key: {key}):
    for key in Outer.Inner(), []:
        try:
            build(key)
        except TypeError as error:
            print(error)
