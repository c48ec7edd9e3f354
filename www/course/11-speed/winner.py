from counting import steps

once = steps(1)
often = steps(20)
for counts in once, often:
    print(min(counts, key=counts.get))
