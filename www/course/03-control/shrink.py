total, price, count = 10, 4, 2
bill = total + price * count
print(bill)
