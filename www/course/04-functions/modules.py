import shop
tax = 100
print(shop.price(10))
shop.tax = 5
print(shop.price(10))
