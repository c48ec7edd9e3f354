class Screen:
    def __init__(self):
        self.pixels = bytearray(b"....")
    def __buffer__(self, flags):
        return memoryview(self.pixels)

screen = Screen()
middle = memoryview(screen)[1:3]
middle[:] = b"##"
print(screen.pixels.decode())
