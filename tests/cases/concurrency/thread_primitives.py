# Locks, thread-local data, context variables, and what happens when a thread fails.
import _thread, contextvars, threading, time

def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)

lock, again = threading.Lock(), threading.RLock()
attempt(lock.release)
attempt(again.release)
attempt(lambda: lock.acquire(False, 1))
attempt(lambda: lock.acquire(timeout=-2))
print(lock.acquire(), lock.acquire(False), lock.acquire(timeout=0.01), lock.locked())
with again, again:
    print(again._is_owned(), again._recursion_count())
attempt(threading.current_thread().join)
attempt(lambda: time.sleep(-1))
attempt(lambda: time.sleep("1"))

def run(*targets):
    threads = [threading.Thread(target=target) for target in targets]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()

class Noisy:
    def __del__(self):
        print("dropped")

class Settings(threading.local):
    def __init__(self, level):
        self.level = level

settings, colour = Settings(1), contextvars.ContextVar("colour", default="none")
settings.level, settings.extra = 5, True
token = colour.set("red")
def look():
    print(vars(settings), hasattr(settings, "extra"), colour.get())
    settings.held = Noisy()
run(look)
print(vars(settings), colour.get(), token.old_value)
context = contextvars.copy_context()
context.run(colour.set, "blue")
colour.reset(token)
print(colour.get(), context[colour], len(context))

# The first to fall asleep is not the first to wake.
order = []
def nap(delay):
    time.sleep(delay)
    order.append(delay)
threading.Thread(target=nap, args=[3600], daemon=True).start()
run(lambda: nap(0.01), lambda: nap(0.1))
print(order)

# A busy thread does not keep the others from running, even when it keeps taking a lock.
done, busy = False, threading.Lock()
def spin():
    while not done:
        with busy:
            sum(n for n in range(7))
def stop():
    global done
    with busy:
        done = True
run(spin, stop)

# A thread can wait inside a hook that the interpreter calls from native code.
gates = [threading.Event(), threading.Event()]
class Key:
    def __init__(self, number):
        self.number = number
    def __hash__(self):
        gates[1 - self.number].set()
        gates[self.number].wait()
        return self.number
found = []
run(lambda: found.append(len({Key(0)})), lambda: found.append(len({Key(1)})))
print(found)

threading.excepthook = lambda args: print(args.exc_type.__name__, args.thread.name)
run(lambda: 1 / 0)
try:
    threading.Thread(target=_thread.interrupt_main).start()
    while True:
        time.sleep(0.01)
except KeyboardInterrupt:
    print("interrupted")

threading.Thread(target=threading.Event().wait, daemon=True).start()
threading.Timer(0.05, print, ["joined at the end"]).start()
