# The low-level calls of os: descriptors, pipes, permissions, times, and their errors.
import errno, os, stat, threading

def attempt(function, *args):
    try:
        print(function(*args))
    except (OSError, TypeError) as error:
        print(type(error).__name__, error)

os.mkdir("box")
fd = os.open("box/a", os.O_RDWR | os.O_CREAT, 0o600)
print(os.write(fd, b"abcdef"), os.lseek(fd, 2, os.SEEK_SET), os.read(fd, 2))
copy = os.dup(fd)
os.close(fd)
os.ftruncate(copy, 5)
print(os.read(copy, 9), os.fstat(copy).st_size, stat.filemode(os.stat("box/a").st_mode))
os.close(copy)
os.utime("box/a", (5, 1234.5))
print(os.path.getmtime("box/a"), os.stat("box/a")[stat.ST_MTIME], os.access("box/a", os.X_OK))
os.link("box/a", "box/b")
print(os.path.samefile("box/a", "box/b"), sorted(os.listdir(b"box")))
print(sorted((entry.path, entry.is_file(), entry.stat().st_size) for entry in os.scandir("box")))
attempt(os.close, copy)
attempt(os.mkdir, "box")
attempt(os.rmdir, "box")
attempt(os.remove, "box")
attempt(os.listdir, "box/a")
attempt(os.rename, "nothing", "box/c")
attempt(os.readlink, "box/a")
attempt(os.stat, None)
attempt(os.mkdir, 3)
print(errno.ENOENT, errno.errorcode[111], errno.EWOULDBLOCK, os.strerror(errno.EPIPE))
for name in os.listdir("box"):
    os.remove(os.path.join("box", name))
os.rmdir("box")

reader, writer = os.pipe()
os.set_blocking(reader, False)
attempt(os.read, reader, 1)
os.set_blocking(reader, True)
def produce():
    with open(writer, "w") as stream:
        for word in "one two".split():
            threading.Event().wait(0.01)
            print(word, file=stream, flush=True)
threading.Thread(target=produce).start()
with open(reader) as stream:
    print(list(stream))
