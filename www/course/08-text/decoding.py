data = "café".encode("latin-1")
print(data.decode("utf-8"))
