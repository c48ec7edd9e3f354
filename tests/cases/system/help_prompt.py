# help() asks what to describe, and knows the keywords.
import contextlib, io

print(help)
with contextlib.redirect_stdout(io.StringIO()) as shown:
    help()
for text in ("Welcome to Python 3.14", "help> ", 'The "while" statement', "built-in function len", "leaving help"):
    print(text, text in shown.getvalue())
