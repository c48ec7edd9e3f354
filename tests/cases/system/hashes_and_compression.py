# Every hash function, key derivation, and compression whole and in parts.
import gzip, hashlib, hmac, io, zipfile, zlib

data = bytes(n * n % 251 for n in range(5000)) * 20
for name in sorted(hashlib.algorithms_guaranteed):
    state = hashlib.new(name, data[:700])
    state.copy().update(b"ignored")
    state.update(memoryview(data)[700:1500])
    digest = state.hexdigest(9) if "shake" in name else state.hexdigest()
    print(state.name, state.digest_size, state.block_size, digest[:24])
print(hashlib.blake2s(b"a", digest_size=8, key=b"k", salt=b"s", person=b"p", depth=2).hexdigest())
print(hashlib.pbkdf2_hmac("sha1", b"password", b"salt", 20, 25).hex())
print(hmac.new(b"key", b"text", hashlib.md5).hexdigest(), hmac.digest(b"k", b"t", "sha1").hex())

packed = zlib.compress(data)
print(zlib.compress(b""), zlib.adler32(data), zlib.crc32(data), zlib.decompress(packed) == data)
print(zlib.decompress(b"x\x9c\xcbH\xcd\xc9\xc9W\xc8@'\x01h\x03\x08\xb1"))
for wbits in (-15, 15, 31):
    stream, whole = zlib.decompressobj(wbits), zlib.compress(data, 9, wbits) + b"rest"
    parts = [stream.decompress(whole[at:at + 3]) for at in range(0, len(whole), 3)]
    print(b"".join(parts) == data, stream.eof, stream.unused_data)
stream = zlib.decompressobj()
print(stream.decompress(packed, 4), stream.flush() == data[4:])
print(gzip.GzipFile(fileobj=io.BytesIO(gzip.compress(data) * 2)).read() == data * 2)
with zipfile.ZipFile(io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
    archive.writestr("data", data)
    print(archive.read("data") == data)
for function, argument in [(hashlib.md5, "text"), (hashlib.new, "nothing"), (zlib.compress, "text"),
                           (zlib.decompress, b"plain"), (zlib.decompress, packed[:-1]),
                           (zlib.decompress, packed[:-1] + b"?")]:
    try:
        function(argument)
    except (TypeError, ValueError, zlib.error) as error:
        print(error)
