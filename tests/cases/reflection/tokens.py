import io
import tokenize

for text in [
    "if é:  # why\r\n\n    x = (1.5,  # one\n\n  b'2') \\\n  + 3\n  # end\n",
    "f'a{{b{c!r:>{d}}}}' t'''e\n{f:}'''",
    "x) ->\n# last",
    "def f():\n  pass\n  ",
    "",
    "(1,\n",
    "'''open",
    "if a:\n    b\n  c\n",
]:
    try:
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            print(tokenize.tok_name[token.exact_type], repr(token.string), token.start, token.end)
    except (tokenize.TokenError, IndentationError) as error:
        print(type(error).__name__, error.args[0])
print(tokenize.untokenize(tokenize.tokenize(io.BytesIO(b"a  = [1,\n  2] # b\n").readline)))
