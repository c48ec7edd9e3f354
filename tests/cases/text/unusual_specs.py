import struct
for attempt in [
    lambda: format(0.5, "٧.٣f"), lambda: format(1234.5, ",\0"), lambda: format(1, "_\0"),
    lambda: format(1j, "0.2147483648"), lambda: struct.calcsize("é"), lambda: struct.calcsize("9" * 20 + "z"),
    lambda: struct.pack("e", 2**31), lambda: struct.pack_into("", bytearray(), 2**64, 0),
    lambda: struct.unpack_from("<n", b"", 2**64), lambda: struct.pack_into("2147483648s", bytearray(), -8, b""),
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))
