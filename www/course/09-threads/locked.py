from threading import Lock, Thread
count, lock = 0, Lock()
def work():
    global count
    for _ in range(10):
        with lock:
            count += 1

other = Thread(target=work, name="Other")
other.start()
work()
other.join()
print(count)
