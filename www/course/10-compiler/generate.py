def emit(tree):
    match tree:
        case int(): print("PUSH", tree)
        case str(): print("LOAD", tree)
        case (operator, left, right):
            emit(left)
            emit(right)
            print(operator)

emit(("ADD", "fee", ("MULTIPLY", "n", 4)))
