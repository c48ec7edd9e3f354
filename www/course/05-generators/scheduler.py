def task(name):
    for i in 1, 2:
        print(name, i, end=", ")
        yield "more"

queue = [task("A"), task("B")]
while queue:
    now = queue.pop(0)
    if next(now, None) == "more":
        queue.append(now)
