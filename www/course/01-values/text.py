word = "café"
data = word.encode("utf-8")
wrong = data.decode("latin-1")
print(len(word), len(data))
print(wrong)
