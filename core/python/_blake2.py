"""The BLAKE2 hash objects, which take a key and other parameters."""

from _hashlib import HASH, Hasher  # pyright: ignore

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_Hash: Any = HASH
_Hasher: Any = Hasher  # pyright: ignore


class _Blake2(_Hash):
    __slots__ = ()

    def __init__(
        self,
        data: object = b"",
        *,
        digest_size: int | None = None,
        key: bytes = b"",
        salt: bytes = b"",
        person: bytes = b"",
        fanout: int = 1,
        depth: int = 1,
        leaf_size: int = 0,
        node_offset: int = 0,
        node_depth: int = 0,
        inner_size: int = 0,
        last_node: bool = False,
        usedforsecurity: bool = True,
    ) -> None:
        name, most = type(self).__name__, self.MAX_DIGEST_SIZE
        size = most if digest_size is None else digest_size
        texts = [bytes(memoryview(text)) for text in (key, salt, person)]
        for subject, text in zip(("key", "salt", "person"), texts, strict=True):
            if len(text) > (longest := most if subject == "key" else self.SALT_SIZE):
                raise ValueError(f"maximum {subject} length is {longest} bytes")
        numbers = (
            ("digest_size", size, 1, most),
            ("fanout", fanout, 0, 255),
            ("depth", depth, 1, 255),
            ("leaf_size", leaf_size, 0, 2**32 - 1),
            ("node_offset", node_offset, 0, 2**63 - 1 if most == 64 else 2**48 - 1),
            ("node_depth", node_depth, 0, 255),
            ("inner_size", inner_size, 0, most),
        )
        for subject, number, low, high in numbers:
            if not low <= range(number).stop <= high:
                raise ValueError(f"{subject} must be between {low} and {high}")
        self.name = name
        self._hasher = _Hasher(name, *texts, *(number[1] for number in numbers), bool(last_node))
        self._hasher.update(data)


class blake2b(_Blake2):
    """BLAKE2 with digests of up to 64 bytes."""

    __slots__ = ()
    MAX_DIGEST_SIZE = MAX_KEY_SIZE = 64
    SALT_SIZE = PERSON_SIZE = 16


class blake2s(_Blake2):
    """BLAKE2 with digests of up to 32 bytes."""

    __slots__ = ()
    MAX_DIGEST_SIZE = MAX_KEY_SIZE = 32
    SALT_SIZE = PERSON_SIZE = 8
