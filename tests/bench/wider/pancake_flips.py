# Measures slice assignment, reversal and list rotation over every permutation.
def most_flips(size):
    order = list(range(size))
    turns = [0] * size
    best = checksum = sign = 0
    while True:
        pile = order[:]
        flips = 0
        top = pile[0]
        while top:
            pile[:top + 1] = pile[top::-1]
            flips += 1
            top = pile[0]
        best = max(best, flips)
        checksum += -flips if sign else flips
        sign ^= 1
        for place in range(1, size):
            order.insert(place, order.pop(0))
            turns[place] += 1
            if turns[place] <= place:
                break
            turns[place] = 0
        else:
            return best, checksum


print(most_flips(9))
