import re
text = "Tea at 16:30, bed at 22:00"
found = re.search(r"(\d+):(\d+)", text)
hours, minutes = found.groups()
print(re.sub(r":\d+", "h", text))
