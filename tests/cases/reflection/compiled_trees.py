import ast


class Negate(ast.NodeTransformer):
    def visit_Constant(self, node):
        return ast.copy_location(ast.Constant(-node.value), node)


print(eval(compile(Negate().visit(ast.parse("3 ** 2", mode="eval")), "t", "eval")))
tree = ast.parse("# note\n\n\ndef f(x):\n\n    return (1 +\n            2 / x)\n")
print(ast.unparse(tree))
exec(compile(ast.increment_lineno(tree, 10), "t", "exec"))
print(f(2), f.__code__.co_firstlineno)
try:
    f(0)
except ZeroDivisionError as error:
    entry = error.__traceback__.tb_next
    print(entry.tb_lineno, list(f.__code__.co_positions())[entry.tb_lasti // 2])
exec(compile(ast.parse("1; 'two'", mode="single"), "t", "single"))

placed = ast.fix_missing_locations
for bad, mode in [
    (ast.Expression(ast.Constant(1)), "eval"),
    (ast.parse("1"), "eval"),
    (placed(ast.Expression(ast.Constant([]))), "eval"),
    (placed(ast.Expression(ast.Name("x", ast.Store()))), "eval"),
    (placed(ast.Module([ast.Constant(1)])), "exec"),
    (placed(ast.Module([ast.If(ast.Constant(1))])), "exec"),
    (ast.parse("\n\nreturn"), "exec"),
    (5, "exec"),
]:
    try:
        compile(bad, "t", mode)
    except (TypeError, ValueError, SyntaxError) as error:
        print(type(error).__name__, error)
