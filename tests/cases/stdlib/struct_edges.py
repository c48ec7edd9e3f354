import struct

print(struct.unpack("F", struct.pack("F", 1e39)))
for arguments in ("P", 2**64), (b"\xe9",), (">F", 1e39):
    try:
        struct.pack(*arguments)
    except (struct.error, UnicodeError, OverflowError) as error:
        print(type(error).__name__, error)
