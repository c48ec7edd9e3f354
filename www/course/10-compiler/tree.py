import ast

def show(node, gap=""):
    if isinstance(node, ast.BinOp):
        print(gap + type(node.op).__name__)
        show(node.left, gap + "    ")
        show(node.right, gap + "    ")
    else:
        print(gap + ast.unparse(node))

tree = ast.parse("fee + n*4", mode="eval")
show(tree.body)
