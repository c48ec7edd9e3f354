tax = 2

def price(cost):
    return cost + tax
