price = 4
total = price * 3
price = 5
total = "twelve"
print(price, total)
