# Measures bit twiddling on bytes, bytearrays and 32-bit words.
MASK = 0xFFFFFFFF
TABLE = []
for byte in range(256):
    for _ in range(8):
        byte = byte >> 1 ^ (0xEDB88320 if byte & 1 else 0)
    TABLE.append(byte)


def checksum(data):
    state = MASK
    for byte in data:
        state = TABLE[(state ^ byte) & 0xFF] ^ state >> 8
    return state ^ MASK


def scramble(block, key):
    left, right = int.from_bytes(block[:4], "big"), int.from_bytes(block[4:], "big")
    total = 0
    for _ in range(16):
        left = left + ((right << 4 ^ right >> 5) + right ^ total + key[total & 3]) & MASK
        total = total + 0x9E3779B9 & MASK
        right = right + ((left << 4 ^ left >> 5) + left ^ total + key[total >> 11 & 3]) & MASK
    return left.to_bytes(4, "big") + right.to_bytes(4, "big")


def stream(data, key):
    state = bytearray(range(256))
    j = 0
    for i in range(len(data)):
        place = i % 256
        j = (j + state[place] + key[i % len(key)]) % 256
        state[place], state[j] = state[j], state[place]
        data[i] ^= state[(state[place] + state[j]) % 256]


data = bytearray(b"All the world's a stage. " * 8000)
stream(data, b"secret")
sealed = b"".join(scramble(data[at:at + 8], (1, 20, 300, 4000)) for at in range(0, len(data), 8))
print(checksum(data), checksum(sealed), sealed[:8].hex())
