"""Compression in the zlib and gzip formats. The bytes may differ from the C library's."""

from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_deflate: Any = __import__("_deflate")
adler32 = _deflate.adler32

DEFLATED, MAX_WBITS, DEF_MEM_LEVEL, DEF_BUF_SIZE = 8, 15, 8, 16_384
Z_DEFAULT_COMPRESSION, Z_NO_COMPRESSION, Z_BEST_SPEED, Z_BEST_COMPRESSION = -1, 0, 1, 9
Z_DEFAULT_STRATEGY, Z_FILTERED, Z_HUFFMAN_ONLY, Z_RLE, Z_FIXED = range(5)
Z_NO_FLUSH, Z_PARTIAL_FLUSH, Z_SYNC_FLUSH, Z_FULL_FLUSH, Z_FINISH, Z_BLOCK, Z_TREES = range(7)
ZLIB_VERSION = ZLIB_RUNTIME_VERSION = "1.3.1"

_GZIP_START = b"\x1f\x8b\x08"
_HAS_CHECKSUM, _HAS_EXTRA, _HAS_NAME, _HAS_COMMENT = 2, 4, 8, 16


class error(Exception):
    pass


def _damaged(reason: str) -> error:
    return error(f"Error -3 while decompressing data: {reason}")


def _bytes(data: Any) -> bytes:
    empty: Any = b""
    try:
        return empty + data
    except TypeError:
        raise TypeError(f"a bytes-like object is required, not '{type(data).__name__}'") from None


class _Stream:
    """What surrounds the compressed data: "raw", "zlib" or "gzip"."""

    def __init__(self, wbits: int, zdict: object) -> None:
        if zdict:
            raise NotImplementedError("zdict is not available in Vivarium")
        self._format = "raw" if wbits < 0 else "zlib" if wbits <= MAX_WBITS else "gzip"
        self._sum: int | None = None
        self._size = 0

    def _count(self, data: bytes) -> None:
        self._size += len(data)
        if self._format != "raw":
            checksum = adler32 if self._format == "zlib" else crc32
            self._sum = checksum(data) if self._sum is None else checksum(data, self._sum)

    def _trailer(self) -> bytes:
        self._count(b"")
        if self._format == "gzip":
            return ((self._sum or 0) | self._size % 2**32 << 32).to_bytes(8, "little")
        return b"" if self._sum is None else self._sum.to_bytes(4)


class compressobj(_Stream):
    """Compresses data that comes in parts."""

    def __init__(
        self,
        level: int = -1,
        method: int = DEFLATED,
        wbits: int = MAX_WBITS,
        memLevel: int = DEF_MEM_LEVEL,
        strategy: int = 0,
        zdict: object = None,
    ) -> None:
        if not -1 <= level <= 9 or method != DEFLATED or abs(wbits) % 16 < 8 or wbits > 31:
            raise ValueError("Invalid initialization option")
        super().__init__(wbits, zdict)
        level = 6 if level == -1 else level
        self._deflater = _deflate.Deflater(level, strategy)
        self._header = {
            "raw": b"",
            "zlib": bytes([0x78, b"\x01\x01\x5e\x5e\x5e\x5e\x9c\xda\xda\xda"[level]]),
            "gzip": _GZIP_START + bytes(5) + bytes([2 * (level == 9) + 4 * (level < 2), 3]),
        }[self._format]

    def _feed(self, data: bytes, mode: int) -> bytes:
        if self._deflater is None:
            raise error("Error -2 while compressing data: inconsistent stream state")
        self._count(data)
        header, self._header = self._header, b""
        return header + self._deflater.feed(data, mode)

    def compress(self, data: object, /) -> bytes:
        """Takes more data, and returns whatever output is ready."""
        return self._feed(_bytes(data), Z_NO_FLUSH)

    def flush(self, mode: int = Z_FINISH, /) -> bytes:
        """Returns the rest of the output. By default that ends the stream."""
        output = self._feed(b"", mode)
        if mode != Z_FINISH:
            return output
        self._deflater = None
        return output + self._trailer()


def _gzip_header_length(data: bytes) -> int | None:
    """None if more of it is to come."""
    if not _GZIP_START.startswith(data[:3]):
        raise _damaged("incorrect header check")
    if len(data) < 12:
        return None
    flags, end = data[3], 10
    if flags & _HAS_EXTRA:
        end += 2 + int.from_bytes(data[10:12], "little")
    for field in (_HAS_NAME, _HAS_COMMENT):
        if flags & field and not (end := data.find(0, end) + 1):
            return None
    end += 2 * bool(flags & _HAS_CHECKSUM)
    return end if end <= len(data) else None


class decompressobj(_Stream):
    """Decompresses data that comes in parts."""

    def __init__(self, wbits: int = MAX_WBITS, zdict: object = b"") -> None:
        super().__init__(wbits, zdict)
        self._detects_format = wbits >= 32
        self._inflater = _deflate.Inflater()
        self._expects_header = self._format != "raw"
        # The part of a header or trailer that has come so far.
        self._held: bytes = b""
        self.unused_data: bytes = b""
        self.unconsumed_tail: bytes = b""
        self.eof = False

    def _header_length(self, data: bytes) -> int | None:
        if len(data) < 2:
            return None
        if self._detects_format:
            self._format = "gzip" if data[0] == _GZIP_START[0] else "zlib"
        if self._format == "gzip":
            return _gzip_header_length(data)
        if int.from_bytes(data[:2]) % 31:
            raise _damaged("incorrect header check")
        if data[0] & 15 != DEFLATED:
            raise _damaged("unknown compression method")
        return 2

    def _feed(self, data: bytes, limit: int) -> bytes:
        data, self._held, self.unconsumed_tail, output = self._held + data, b"", b"", b""
        if self._expects_header:
            if (length := self._header_length(data)) is None:
                self._held = data
                return b""
            data, self._expects_header = data[length:], False
        if self._inflater is not None:
            if (step := self._inflater.feed(data, limit)) is None:
                raise _damaged("invalid compressed data")
            output, used, has_ended = step
            self._count(output)
            data = data[used:]
            if not has_ended:
                self.unconsumed_tail = data
                return output
            self._inflater = None
        trailer = b"" if self.eof else self._trailer()
        if len(data) < len(trailer):
            self._held = data
        elif data.startswith(trailer):
            self.eof, self.unused_data = True, self.unused_data + data[len(trailer) :]
        else:
            raise _damaged("incorrect data check")
        return output

    def decompress(self, data: object, /, max_length: int = 0) -> bytes:
        """Takes more data, and returns whatever output is ready, up to a length if one is given."""
        if max_length < 0:
            raise ValueError("max_length must be non-negative")
        return self._feed(_bytes(data), max_length or -1)

    def flush(self, length: int = DEF_BUF_SIZE, /) -> bytes:
        """Returns the rest of the output."""
        return self._feed(self.unconsumed_tail, -1)


class _ZlibDecompressor(decompressobj):  # pyright: ignore[reportUnusedClass]
    """It keeps the input that it has not used yet, as `gzip` expects."""

    needs_input = True

    def decompress(self, data: object, /, max_length: int = -1) -> bytes:
        if self.eof:
            raise EOFError("End of stream already reached")
        output = self._feed(self.unconsumed_tail + _bytes(data), max_length)
        self.needs_input = not (self.eof or self.unconsumed_tail or len(output) == max_length)
        return output


def compress(data: object, /, level: int = -1, wbits: int = MAX_WBITS) -> bytes:
    """Compresses bytes."""
    if not -1 <= level <= 9:
        raise error("Bad compression level")
    stream = compressobj(level, wbits=wbits)
    return stream.compress(data) + stream.flush()


def decompress(data: object, /, wbits: int = MAX_WBITS, bufsize: int = DEF_BUF_SIZE) -> bytes:
    """Decompresses a whole stream."""
    stream = decompressobj(wbits)
    output = stream.decompress(data)
    if not stream.eof:
        raise error("Error -5 while decompressing data: incomplete or truncated stream")
    return output
