with open("a.txt", "w", encoding="utf-8") as f:
    f.write("5€")

with open("a.txt", "rb") as f:
    raw = f.read()
with open("a.txt", encoding="utf-8") as f:
    text = f.read()
print(len(raw), len(text))
