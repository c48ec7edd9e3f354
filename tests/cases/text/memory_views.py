def show(*calls):
    for call in calls:
        try:
            print(ascii(call()))
        except Exception as error:
            print(type(error).__name__, ascii(str(error)))


data = bytearray(range(12))
with memoryview(data) as view:
    view[::-4] = b"abc"
    print(view[1::5].tolist(), view.cast("h", [2, 3]).tolist(), view.cast("e")[1], view == bytes(data))
    print(view.cast("B", [3, 4]).tobytes("F"), view[::2].contiguous, view[::-2].strides)
    show(
        data.clear,
        lambda: hash(view),
        lambda: view[12],
        lambda: view.cast("q"),
        lambda: view.__setitem__(0, 256),
        lambda: view.toreadonly().__setitem__(0, 1),
        lambda: b"a".find(view[::2]),
    )
show(view.tolist, data.clear)


class Exporter:
    def __buffer__(self, flags):
        print("lend", flags)
        return memoryview(b"xy")

    def __release_buffer__(self, view):
        print("release", view.tobytes())


part = memoryview(Exporter())[1:]
print(part.tolist())
part.release()
print(b"a" + Exporter())
