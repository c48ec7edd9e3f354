from threading import Thread
count = 0

def work():
    global count
    for _ in range(10):
        count += 1

other = Thread(target=work, name="Other")
other.start()
work()
other.join()
print("lost some:", count < 20)
