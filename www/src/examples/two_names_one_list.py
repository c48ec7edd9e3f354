# Assignment never copies. Step through, and
# watch which names share a list.
crickets = ["Jiminy", "Chester"]
lunch = crickets
spare = crickets.copy()

lunch.pop()
print(crickets)
print(spare)
