from counting import steps

print("rounds interpreter compiler")
for n in 1, 2, 5, 10, 100:
    slow, fast = steps(n).values()
    print(f"{n:6} {slow:11} {fast:8}")
