from io import StringIO
from tokenize import generate_tokens, tok_name

text = StringIO("cost = fee + n*4")
for token in generate_tokens(text.readline):
    print(tok_name[token.type], token.string)
