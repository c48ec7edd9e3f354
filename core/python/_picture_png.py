"""PNG files, to and from rows of red, green and blue bytes."""

import zlib

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_GREY, _RGB, _PALETTE, _GREY_ALPHA, _RGB_ALPHA = 0, 2, 3, 4, 6
_CHANNELS = {_GREY: 1, _RGB: 3, _PALETTE: 1, _GREY_ALPHA: 2, _RGB_ALPHA: 4}
_NO_FILTER, _LEFT, _ABOVE, _AVERAGE, _PAETH = range(5)
_DAMAGED = "the PNG file is damaged"


def _chunk(kind: bytes, body: bytes) -> bytes:
    return len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4)


def encode(width: int, height: int, pixels: bytearray) -> bytes:
    header = width.to_bytes(4) + height.to_bytes(4) + bytes([8, _RGB, 0, 0, 0])
    rows = (b"\0" + pixels[at : at + 3 * width] for at in range(0, len(pixels), 3 * width))
    body = _chunk(b"IDAT", zlib.compress(b"".join(rows)))
    return _SIGNATURE + _chunk(b"IHDR", header) + body + _chunk(b"IEND", b"")


def size_of(data: bytes) -> tuple[int, int]:
    if not data.startswith(_SIGNATURE) or len(data) < 33:
        raise ValueError("only PNG files can be opened, and this is not one")
    return int.from_bytes(data[16:20]), int.from_bytes(data[20:24])


def _chunks(data: bytes) -> dict[bytes, bytearray]:
    chunks: dict[bytes, bytearray] = {}
    at = len(_SIGNATURE)
    while at < len(data):
        end = at + 8 + int.from_bytes(data[at : at + 4])
        chunks.setdefault(data[at + 4 : at + 8], bytearray()).extend(data[at + 8 : end])
        at = end + 4
    return chunks


def _unfilter(method: int, row: bytearray, above: bytearray, step: int) -> None:
    """Both rows start with one pixel of zeros."""
    for at in range(step, len(row)) if method != _NO_FILTER else ():
        left, up = row[at - step], above[at]
        if method == _PAETH:
            corner = above[at - step]
            to_left, to_up, to_corner = (
                abs(up - corner),
                abs(left - corner),
                abs(left + up - 2 * corner),
            )
            guess = (
                left
                if to_left <= to_up and to_left <= to_corner
                else up
                if to_up <= to_corner
                else corner
            )
        else:
            guess = left if method == _LEFT else up if method == _ABOVE else (left + up) // 2
        row[at] = (row[at] + guess) & 255


def _samples(data: bytes, packed: bytearray, channels: int) -> bytearray:
    """One byte for each channel of each pixel."""
    (width, height), depth = size_of(data), data[24]
    step, length = max(channels * depth // 8, 1), (width * channels * depth + 7) // 8
    try:
        filtered = zlib.decompressobj().decompress(bytes(packed), (length + 1) * height)
    except zlib.error:
        raise ValueError(_DAMAGED) from None
    if len(filtered) < (length + 1) * height:
        raise ValueError(_DAMAGED)
    samples, above = bytearray(), bytearray(step + length)
    for at in range(0, len(filtered), length + 1):
        row = bytearray(step) + filtered[at + 1 : at + 1 + length]
        _unfilter(filtered[at], row, above, step)
        above = row
        if depth >= 8:
            samples += row[step :: depth // 8]
        else:
            shifts, mask = range(8 - depth, -1, -depth), (1 << depth) - 1
            samples += bytes(
                [byte >> shift & mask for byte in row[step:] for shift in shifts][:width]
            )
    return samples


def decode(data: bytes) -> bytearray:
    chunks, depth, kind = _chunks(data), data[24], data[25]
    if kind not in _CHANNELS or depth not in (1, 2, 4, 8, 16) or depth < 8 and _CHANNELS[kind] > 1:
        raise ValueError(_DAMAGED)
    if data[28]:
        raise ValueError("the PNG file is interlaced; save it again without interlacing")
    channels = _CHANNELS[kind]
    samples = _samples(data, chunks.get(b"IDAT", bytearray()), channels)
    planes = [samples[channel::channels] for channel in range(channels)]
    alpha = planes.pop() if kind in (_GREY_ALPHA, _RGB_ALPHA) else None
    if kind == _PALETTE:
        palette = chunks.get(b"PLTE", bytearray()).ljust(768, b"\0")
        alpha = samples.translate(chunks.get(b"tRNS", bytearray()).ljust(256, b"\xff")[:256])
        planes = [samples.translate(palette[channel:768:3]) for channel in range(3)]
    elif len(planes) == 1:
        most = (1 << min(depth, 8)) - 1
        planes = [planes[0].translate(bytes(min(it * 255 // most, 255) for it in range(256)))] * 3
    pixels = bytearray(3 * len(planes[0]))
    for channel, plane in enumerate(planes):
        if alpha and alpha.count(255) < len(alpha):
            plane = [
                255 - (255 - part) * cover // 255 for part, cover in zip(plane, alpha, strict=True)
            ]
        pixels[channel::3] = plane
    return pixels
