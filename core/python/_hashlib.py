"""The hash objects of `hashlib`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn, Self

Hasher: Any = __import__("_digests").Hasher
compare_digest: Any = __import__("_operator")._compare_digest

_BLOCK_SIZES = {
    **{"md5": 64, "sha1": 64, "sha224": 64, "sha256": 64, "sha384": 128, "sha512": 128},
    **{"sha3_224": 144, "sha3_256": 136, "sha3_384": 104, "sha3_512": 72},
    **{"shake_128": 168, "shake_256": 136, "blake2b": 128, "blake2s": 64},
}
openssl_md_meth_names = frozenset(_BLOCK_SIZES)


class UnsupportedDigestmodError(ValueError):
    pass


class HASH:
    """The state of a hash function."""

    __slots__ = ("_hasher", "name")

    def __init__(self, name: str, hasher: Any) -> None:
        self.name, self._hasher = name, hasher

    @property
    def digest_size(self) -> int:
        return len(self._hasher.digest())

    @property
    def block_size(self) -> int:
        return _BLOCK_SIZES[self.name]

    def update(self, data: object, /) -> None:
        """Hashes more bytes."""
        self._hasher.update(data)

    def digest(self) -> bytes:
        """Returns the hash of the bytes so far."""
        return self._hasher.digest()

    def hexdigest(self) -> str:
        """Returns the hash of the bytes so far, in hexadecimal."""
        return self._hasher.digest().hex()

    def copy(self) -> Self:
        """Returns a separate object in the same state."""
        copy = object.__new__(type(self))
        HASH.__init__(copy, self.name, self._hasher.copy())
        return copy

    def __repr__(self) -> str:
        return f"<{self.name} _hashlib.HASH object @ {id(self):#x}>"


class HASHXOF(HASH):
    """The state of a hash function whose result has any length."""

    __slots__ = ()

    def digest(self, length: int) -> bytes:  # pyright: ignore[reportIncompatibleMethodOverride]
        """Returns that many bytes of the hash."""
        return self._hasher.digest(length)

    def hexdigest(self, length: int) -> str:  # pyright: ignore[reportIncompatibleMethodOverride]
        """Returns that many bytes of the hash, in hexadecimal."""
        return self.digest(length).hex()


def _constructor(name: str) -> Any:
    kind = HASHXOF if name.startswith("shake") else HASH

    def construct(data: object = b"", *, usedforsecurity: bool = True, string: Any = None) -> HASH:
        hasher = Hasher(name)
        hasher.update(data if string is None else string)
        return kind(name, hasher)

    construct.__name__ = construct.__qualname__ = f"openssl_{name}"
    # Like a built-in function, it must not become a method when a class holds it.
    return staticmethod(construct)


_CONSTRUCTORS = {name: _constructor(name) for name in _BLOCK_SIZES if not name.startswith("blake")}
globals().update({f"openssl_{name}": function for name, function in _CONSTRUCTORS.items()})


def new(name: object, *args: object, **keywords: object) -> HASH:
    """Returns a hash object for the function with this name."""
    if not isinstance(name, str):
        raise TypeError(f"new() argument 'name' must be str, not {type(name).__name__}")
    for spelling in (name.lower().replace("-", "_"), name.lower().replace("-", "")):
        if spelling in _CONSTRUCTORS:
            return _CONSTRUCTORS[spelling](*args, **keywords)
    raise UnsupportedDigestmodError(f"unsupported hash type {name}")


def hmac_new(*args: object, **keywords: object) -> NoReturn:
    """Makes `hmac` use its own implementation."""
    raise UnsupportedDigestmodError


hmac_digest = hmac_new


def pbkdf2_hmac(
    hash_name: str, password: bytes, salt: bytes, iterations: int, dklen: int | None = None
) -> bytes:
    """Derives a key from a password, as RFC 8018 says."""
    model, password, salt = new(hash_name), bytes(memoryview(password)), bytes(memoryview(salt))
    size = model.digest_size
    dklen = size if dklen is None else dklen
    if iterations < 1 or dklen < 1:
        subject = "iteration value" if iterations < 1 else "key length"
        raise ValueError(f"{subject} must be greater than 0.")
    if len(password) > model.block_size:
        password = new(hash_name, password).digest()
    inner, outer = Hasher(model.name), Hasher(model.name)
    for hasher, mask in ((inner, 0x36), (outer, 0x5C)):
        hasher.update(bytes([byte ^ mask for byte in password.ljust(model.block_size, b"\0")]))
    key = b""
    while len(key) < dklen:
        link, block = salt + (len(key) // size + 1).to_bytes(4), 0
        for _ in range(iterations):
            first, second = inner.copy(), outer.copy()
            first.update(link)
            second.update(first.digest())
            link = second.digest()
            block ^= int.from_bytes(link)
        key += block.to_bytes(size)
    return key[:dklen]
