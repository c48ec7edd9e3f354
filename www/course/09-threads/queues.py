from queue import Queue
from threading import Thread

def worker():
    while (job := jobs.get()) is not None:
        print(job * job, end=" ")

jobs = Queue()
Thread(target=worker).start()

for n in 2, 3, None:
    jobs.put(n)
