from threading import Barrier, Thread
balance, both = 0, Barrier(2)

def deposit():
    global balance
    seen = balance
    both.wait()
    balance = seen + 10

other = Thread(target=deposit)
other.start()
deposit()
other.join()
print(balance)
