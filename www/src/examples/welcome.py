# Press Run, then drag the
# slider to go back in time.
def grow(days):
    if days == 0:
        return "~"
    younger = grow(days - 1)
    return younger + "~~"

snakes = []
for age in range(1, 4):
    snake = grow(age) + ":>"
    snakes.append(snake)
    print("day", age, snake)
