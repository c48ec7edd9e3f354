typed = "12"
more = typed + 3
less = typed - 3
print(more, less)
