from pickle import dumps, loads
row = [1, 2]
pair = [row, row]
copy = loads(dumps(pair))
print(copy[0] is copy[1])
