memory = [105, 400, 206, 301, 0, 3, 1]
pc = acc = 0
while True:
    op, address = divmod(memory[pc], 100)
    pc += 1
    if op == 0: break
    elif op == 1: acc = memory[address]
    elif op == 2: acc -= memory[address]
    elif op == 3 and acc != 0: pc = address
    elif op == 4: print(acc, end=" ")
