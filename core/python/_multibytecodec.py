"""What `encodings` derives the classes of a double-byte codec from."""

import codecs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Buffer

    from _code_pages import CodePage


class MultibyteIncrementalEncoder(codecs.IncrementalEncoder):
    codec: CodePage

    def encode(self, input: str, final: bool = False) -> bytes:
        return self.codec.encode(input, self.errors)[0]


class MultibyteIncrementalDecoder(codecs.BufferedIncrementalDecoder):
    codec: CodePage

    def _buffer_decode(self, input: Buffer, errors: str, final: bool) -> tuple[str, int]:
        return self.codec.decode(input, errors, final)


class MultibyteStreamReader:
    codec: CodePage

    def __init__(self, stream: object, errors: str = "strict") -> None:
        super().__init__(stream, errors)  # pyright: ignore[reportCallIssue]
        # A read may end in the middle of a character.
        self.decode = self._decode_part

    def _decode_part(self, input: Buffer, errors: str = "strict") -> tuple[str, int]:
        return self.codec.decode(input, errors, False)


class MultibyteStreamWriter:
    """`codecs.StreamWriter` does all the work, because these codecs have no state."""
