"""Converts between bytes and their encodings as ASCII text."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_native: Any = __import__("_binascii")
crc32 = _native.crc32

_BASE64 = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_TO_BASE64 = bytes.maketrans(bytes(range(64)), _BASE64)
_FROM_BASE64 = bytes.maketrans(_BASE64, bytes(range(64)))
_NOT_BASE64 = bytes(range(256)).translate(None, _BASE64 + b"=")
_HEX = b"0123456789ABCDEFabcdef"
_LONGEST_LINE = 76


class Error(ValueError):
    """The data is not in the expected encoding."""


class Incomplete(Exception):
    """The data ends too early."""


def _binary(data: Any, problem: str = "a bytes-like object is required, not") -> bytes:
    if type(data) is bytes:
        return data
    if not hasattr(data, "__buffer__"):
        raise TypeError(f"{problem} {type(data).__name__!r}")
    with memoryview(data) as view:
        if not view.c_contiguous:
            raise BufferError("memoryview: underlying buffer is not C-contiguous")
        return view.tobytes()


def _ascii(data: Any) -> bytes:
    if not isinstance(data, str):
        return _binary(data, "argument should be bytes, buffer or ASCII string, not")
    if not data.isascii():
        raise ValueError("string argument should contain only ASCII characters")
    return data.encode()


def b2a_base64(data: Any, /, *, newline: bool = True) -> bytes:
    """Return the data as a line of base 64."""
    text = _native.to_sextets(data).translate(_TO_BASE64)
    return text + b"=" * (-len(text) % 4) + (b"\n" if newline else b"")


def _check_strictly(text: bytes) -> None:
    if text.startswith(b"="):
        raise Error("Leading padding not allowed")
    rest = text.lstrip(_BASE64)
    used, after = (len(text) - len(rest)) % 4, rest.lstrip(b"=")
    padding = len(rest) - len(after)
    if used != 1 and padding > -used % 4:
        raise Error("Excess padding not allowed")
    if after and after[0] in _BASE64 and used != 1 and used + padding == 4:
        raise Error("Excess data after padding")
    if after and after[0] in _BASE64:
        raise Error("Discontinuous padding not allowed")
    if after:
        raise Error("Only base64 data is allowed")


def a2b_base64(data: Any, /, *, strict_mode: bool = False) -> bytes:
    """Decode base 64. Other characters are skipped, unless strict_mode is true."""
    text = _ascii(data)
    if strict_mode:
        _check_strictly(text)
    text = text.translate(None, _NOT_BASE64)
    digits = text.replace(b"=", b"")
    if len(digits) % 4 == 1:
        raise Error(
            "Invalid base64-encoded string: number of data characters"
            f" ({len(digits)}) cannot be 1 more than a multiple of 4"
        )
    if not text.endswith(b"=" * (-len(digits) % 4)):
        raise Error("Incorrect padding")
    return _native.from_sextets(digits.translate(_FROM_BASE64))


def hexlify(data: Any, sep: str | bytes | None = None, bytes_per_sep: int = 1) -> bytes:
    """Return two hex digits for each byte."""
    data = _binary(data)
    return (data.hex() if sep is None else data.hex(sep, bytes_per_sep)).encode()


def unhexlify(hexstr: Any, /) -> bytes:
    """Return the bytes that pairs of hex digits stand for."""
    text = _ascii(hexstr)
    if len(text) % 2:
        raise Error("Odd-length string")
    if text.translate(None, _HEX):
        raise Error("Non-hexadecimal digit found")
    return bytes.fromhex(text.decode())


b2a_hex, a2b_hex = hexlify, unhexlify


def crc_hqx(data: Any, crc: int, /) -> int:
    """Return the 16-bit CRC-CCITT of the data, going on from crc."""
    crc &= 0xFFFF
    for byte in _binary(data):
        top = crc >> 8 ^ byte
        top ^= top >> 4
        crc = (crc << 8 ^ top << 12 ^ top << 5 ^ top) & 0xFFFF
    return crc


def b2a_uu(data: Any, /, *, backtick: bool = False) -> bytes:
    """Return up to 45 bytes as a uuencoded line."""
    data = _binary(data)
    if len(data) > 45:
        raise Error("At most 45 bytes at once")
    sextets = bytes([len(data)]) + _native.to_sextets(data + bytes(-len(data) % 3))
    return bytes(32 + (sextet or (64 if backtick else 0)) for sextet in sextets) + b"\n"


def a2b_uu(data: Any, /) -> bytes:
    """Decode a uuencoded line."""
    text = _ascii(data)
    length = (text[0] - 32) % 64 if text else 32
    count = -(length * 8 // -6)
    text = text.replace(b"\r", b" ").replace(b"\n", b" ")
    digits = text[1 : count + 1].ljust(count)
    if not all(32 <= digit <= 96 for digit in digits):
        raise Error("Illegal char")
    if text[count + 1 :].strip(b" `"):
        raise Error("Trailing garbage")
    return _native.from_sextets(bytes((digit - 32) % 64 for digit in digits))


def a2b_qp(data: Any, header: bool = False) -> bytes:
    """Decode quoted-printable text. In a header, an underscore is a space."""
    text, out, start = _ascii(data), bytearray(), 0
    if header:
        text = text.replace(b"_", b" ")
    while (sign := text.find(b"=", start)) >= 0:
        out += text[start:sign]
        start, code = sign + 1, text[sign + 1 : sign + 3]
        if code[:1] in b"\r\n":
            start = text.find(b"\n", start) + 1 or len(text)
        elif len(code) == 2 and not code.strip(_HEX):
            out.append(int(code, 16))
            start += 2
        else:
            out += b"="
            start += code.startswith(b"=")
    return bytes(out + text[start:])


def b2a_qp(data: Any, quotetabs: bool = False, istext: bool = True, header: bool = False) -> bytes:
    """Return the data as quoted-printable text."""
    data, out, column = _binary(data), bytearray(), 0
    newline = b"\r\n" if data[: data.find(b"\n") + 1].endswith(b"\r\n") else b"\n"
    for index, byte in enumerate(data):
        following = data[index + 1 : index + 2]
        if istext and byte == 13 and following == b"\n":
            continue
        if istext and byte == 10:
            if out.endswith((b" ", b"\t")):
                out += b"=%02X" % out.pop()
            out += newline
            column = 0
            continue
        if byte in b" \t":
            is_quoted = quotetabs or not following
        elif byte == ord("."):
            is_quoted = column == 0 and following in b"\r\n\0"
        elif byte == ord("_"):
            is_quoted = header
        else:
            is_quoted = not (istext if byte in b"\r\n" else 32 < byte < 127 and byte != ord("="))
        piece = b"=%02X" % byte if is_quoted else b"_" if header and byte == 32 else bytes([byte])
        if column + len(piece) >= _LONGEST_LINE and (is_quoted or following not in b"\n"):
            out += b"=" + newline
            column = 0
        out += piece
        column += len(piece)
    return bytes(out)
