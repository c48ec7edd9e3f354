from threading import Event, Thread
go = Event()

def work(job):
    go.wait()
    print(job, "done")

other = Thread(target=work, args=["sums"],
               name="Other")
other.start()
go.set()
other.join()
