"""Sockets and addresses, on the loopback network of `_loopback`."""

import sys as _sys
import _loopback
from _loopback import Endpoint as _Endpoint
from _loopback import errno as _errno
from _loopback import fail as _fail

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

AF_UNSPEC, AF_UNIX, AF_INET, AF_INET6 = 0, 1, 2, 10
SOCK_STREAM, SOCK_DGRAM, SOCK_RAW, SOCK_NONBLOCK, SOCK_CLOEXEC = 1, 2, 3, 0o4000, 0o2_000_000
IPPROTO_IP, IPPROTO_ICMP, IPPROTO_TCP, IPPROTO_UDP, IPPROTO_IPV6 = 0, 1, 6, 17, 41
SOL_IP, SOL_SOCKET, SOL_TCP, SOL_UDP = 0, 1, 6, 17
SO_REUSEADDR, SO_TYPE, SO_ERROR, SO_BROADCAST, SO_SNDBUF, SO_RCVBUF = 2, 3, 4, 6, 7, 8
SO_KEEPALIVE, SO_LINGER, SO_REUSEPORT, SO_ACCEPTCONN = 9, 13, 15, 30
TCP_NODELAY, IP_TTL, IPV6_V6ONLY, SOMAXCONN = 1, 2, 26, 4096
SHUT_RD, SHUT_WR, SHUT_RDWR = 0, 1, 2
MSG_PEEK, MSG_DONTWAIT, MSG_WAITALL, MSG_NOSIGNAL = 2, 64, 256, 16_384
AI_PASSIVE, AI_CANONNAME, AI_NUMERICHOST, AI_ADDRCONFIG, AI_NUMERICSERV = 1, 2, 4, 32, 1024
NI_NUMERICHOST, NI_NUMERICSERV = 1, 2
EAI_NONAME, EAI_SERVICE = -2, -8
INADDR_ANY, INADDR_LOOPBACK = 0, 0x7F00_0001
has_ipv6 = True
error, timeout = OSError, TimeoutError

_SERVICES = {"ftp": 21, "ssh": 22, "telnet": 23, "smtp": 25, "domain": 53, "http": 80, "https": 443}
_PROTOCOLS = {SOCK_STREAM: IPPROTO_TCP, SOCK_DGRAM: IPPROTO_UDP}
_default_timeout: float | None = None
_type = type


class gaierror(OSError):
    __module__ = "socket"


class herror(OSError):
    __module__ = "socket"


def _seconds(value: Any) -> float | None:
    if value is None:
        return None
    seconds = float(value if isinstance(value, float) else range(value).stop)
    if not seconds >= 0:
        raise ValueError("Timeout value out of range")
    return seconds


def getdefaulttimeout() -> float | None:
    return _default_timeout


def setdefaulttimeout(timeout: float | None, /) -> None:
    global _default_timeout
    _default_timeout = _seconds(timeout)


def inet_pton(family: int, text: str, /) -> bytes:
    """Packs a numeric address into bytes."""
    try:
        if family == AF_INET6 and ":" in text:
            return __import__("ipaddress").IPv6Address(text).packed
        if family == AF_INET and text.count(".") == 3 and text.replace(".", "").isdigit():
            return bytes([int(part) for part in text.split(".")])
    except ValueError:
        pass
    raise OSError("illegal IP address string passed to inet_pton")


def inet_ntop(family: int, packed: bytes, /) -> str:
    """Writes a packed address as text."""
    if len(packed) != (4 if family == AF_INET else 16):
        raise ValueError("invalid length of packed IP address string")
    if family == AF_INET:
        return ".".join(map(str, packed))
    return str(__import__("ipaddress").IPv6Address(bytes(packed)))


def inet_aton(text: str, /) -> bytes:
    try:
        return inet_pton(AF_INET, text)
    except OSError:
        raise OSError("illegal IP address string passed to inet_aton") from None


def inet_ntoa(packed: bytes, /) -> str:
    return inet_ntop(AF_INET, packed)


def htons(number: int, /) -> int:
    return int.from_bytes(number.to_bytes(2), "little")


def htonl(number: int, /) -> int:
    return int.from_bytes(number.to_bytes(4), "little")


ntohs, ntohl = htons, htonl


def gethostname() -> str:
    return "vivarium"


def _resolve(host: object, family: int) -> str:
    if isinstance(host, (bytes, bytearray)):
        host = host.decode()
    if not isinstance(host, str):
        raise TypeError(f"str, bytes or bytearray expected, not {type(host).__name__}")
    if host.lower() in ("localhost", gethostname()):
        return _loopback.OWN_HOST[family]
    if host == "<broadcast>":
        return "255.255.255.255"
    try:
        return inet_ntop(family, inet_pton(family, host)) if host else _loopback.ANY_HOST[family]
    except OSError:
        raise gaierror(EAI_NONAME, f"Name or service not known: {_loopback.OFFLINE}") from None


def gethostbyname(host: str, /) -> str:
    return _resolve(host, AF_INET)


def gethostbyname_ex(host: str, /) -> tuple[str, list[str], list[str]]:
    return host, [], [gethostbyname(host)]


def gethostbyaddr(host: str, /) -> tuple[str, list[str], list[str]]:
    address = _resolve(host, AF_INET6 if ":" in host else AF_INET)
    if not _loopback.is_local(address):
        raise herror(1, f"Unknown host: {_loopback.OFFLINE}")
    return "localhost", [], [address]


def getservbyname(name: str, protocol: str = "tcp", /) -> int:
    if name not in _SERVICES:
        raise OSError("service/proto not found")
    return _SERVICES[name]


def getprotobyname(name: str, /) -> int:
    """Returns the number of a protocol."""
    if name.lower() not in (numbers := {"ip": 0, "icmp": 1, "tcp": 6, "udp": 17}):
        raise OSError("protocol not found")
    return numbers[name.lower()]


def getservbyport(port: int, protocol: str = "tcp", /) -> str:
    for name, number in _SERVICES.items():
        if number == port:
            return name
    raise OSError("port/proto not found")


def getaddrinfo(
    host: Any, port: Any, family: int = 0, type: int = 0, proto: int = 0, flags: int = 0
) -> list[tuple[int, int, int, str, tuple[Any, ...]]]:
    """Returns the ways to reach a host and port."""
    if isinstance(port, bytes):
        port = port.decode()
    if isinstance(port, str):
        if not port.isdigit() and port not in _SERVICES:
            raise gaierror(EAI_SERVICE, "Servname not supported for ai_socktype")
        port = _SERVICES.get(port) or int(port)
    family = family or (AF_INET6 if isinstance(host, str) and ":" in host else AF_INET)
    if host is None:
        host = "" if flags & AI_PASSIVE else "localhost"
    address = (_resolve(host, family), port or 0, 0, 0)[: 2 if family == AF_INET else 4]
    return [
        (family, kind, protocol, "", address)
        for kind, protocol in _PROTOCOLS.items()
        if type in (0, kind) and proto in (0, protocol)
    ]


def getnameinfo(address: tuple[Any, ...], flags: int, /) -> tuple[str, str]:
    host, port = address[:2]
    is_named = not flags & NI_NUMERICHOST and _loopback.is_local(host)
    has_service = not flags & NI_NUMERICSERV and port in _SERVICES.values()
    return "localhost" if is_named else host, getservbyport(port) if has_service else str(port)


def _bytes_of(data: Any) -> memoryview:
    try:
        return memoryview(data).cast("B")
    except TypeError:
        raise TypeError(f"a bytes-like object is required, not '{type(data).__name__}'") from None


class socket:
    """One end of a connection, or a place to listen for them."""

    __slots__ = ("_family", "_fd", "_kind", "_protocol", "_timeout")

    def __new__(cls, *args: Any, **keywords: Any) -> socket:
        self = super().__new__(cls)
        self._fd = -1
        return self

    def __init__(
        self, family: int = -1, type: int = -1, proto: int = -1, fileno: int | None = None
    ) -> None:
        self._timeout = 0.0 if type != -1 and type & SOCK_NONBLOCK else _default_timeout
        if fileno is None:
            family = AF_INET if family == -1 else int(family)
            kind = SOCK_STREAM if type == -1 else int(type) & 0xF
            if family not in (AF_UNIX, AF_INET, AF_INET6):
                _fail(_errno.EAFNOSUPPORT)
            if kind not in _PROTOCOLS:
                _fail(_errno.ESOCKTNOSUPPORT)
            fileno = _Endpoint(family, kind).install()
        endpoint = _endpoint_of(fileno)
        self._fd, self._family, self._kind = fileno, endpoint.family, endpoint.kind
        self._protocol = max(proto, 0)

    family = property(lambda self: self._family)
    type = property(lambda self: self._kind)
    proto = property(lambda self: self._protocol)
    timeout = property(lambda self: self._timeout)

    def _address(self, method: str, address: Any) -> Any:
        if self._family == AF_UNIX:
            return _loopback.vfs.fspath(address)
        family = "AF_INET" if self._family == AF_INET else "AF_INET6"
        if not issubclass(address.__class__, tuple):
            kind = _type(address).__name__
            raise TypeError(f"{method}(): {family} address must be tuple, not {kind}")
        if not 2 <= len(address) <= (2 if self._family == AF_INET else 4):
            raise TypeError(f"{family} address must be a pair (host, port)")
        if not 0 <= range(address[1]).stop <= 0xFFFF:
            raise OverflowError(f"{method}(): port must be 0-65535.")
        full = (_resolve(address[0], self._family), address[1], 0, 0)
        return full[:2] if self._family == AF_INET else full

    def _wait(self, is_ready: Callable[[], bool], what: str, flags: int = 0) -> None:
        seconds = 0 if flags & MSG_DONTWAIT else self._timeout
        if not _loopback.wait(is_ready, seconds, what):
            if seconds:
                raise TimeoutError("timed out")
            _fail(_errno.EAGAIN)

    def bind(self, address: object, /) -> None:
        """Gives the socket an address. Port 0 picks a free one."""
        _endpoint_of(self._fd).bind(self._address("bind", address))

    def listen(self, backlog: int = 128, /) -> None:
        """Lets others connect to the socket."""
        _endpoint_of(self._fd).listen()

    def _accept(self) -> tuple[int, Any]:
        endpoint = _endpoint_of(self._fd)
        if endpoint.backlog is not None:
            self._wait(endpoint.is_readable, "a connection to accept")
        if not endpoint.backlog:
            _fail(_errno.EINVAL if endpoint.is_open else _errno.EBADF)
        connection = endpoint.backlog.pop(0)
        return connection.install(), connection.peer_address

    def connect(self, address: object, /) -> None:
        """Connects to an address."""
        _endpoint_of(self._fd).connect(self._address("connect", address))

    def connect_ex(self, address: object, /) -> int:
        """Connects to an address, and returns 0 or the number of the error."""
        resolved = self._address("connect_ex", address)
        try:
            _endpoint_of(self._fd).connect(resolved)
        except OSError as failure:
            return failure.errno or 0
        return 0

    def _send(self, data: memoryview, flags: int, address: object = None) -> int:
        endpoint = _endpoint_of(self._fd)
        if endpoint.backlog is None:
            self._wait(endpoint.is_writable, "the other end of a socket to read", flags)
        return endpoint.send(data, address)

    def send(self, data: object, flags: int = 0, /) -> int:
        """Sends some of the bytes, and returns how many."""
        return self._send(_bytes_of(data), flags)

    def sendall(self, data: object, flags: int = 0, /) -> None:
        """Sends all of the bytes."""
        rest = _bytes_of(data)
        while rest := rest[self._send(rest, flags) :]:
            pass

    def sendto(self, data: object, /, *rest: Any) -> int:
        """Sends a datagram to an address."""
        if len(rest) not in (1, 2):
            raise TypeError(f"sendto() takes 2 or 3 arguments ({len(rest) + 1} given)")
        flags = rest[0] if len(rest) == 2 else 0
        return self._send(_bytes_of(data), flags, self._address("sendto", rest[-1]))

    def _receive(self, size: int, flags: int) -> tuple[bytes, Any]:
        if size < 0:
            raise ValueError("negative buffersize in recv")
        endpoint = _endpoint_of(self._fd)
        if size and endpoint.backlog is None:
            self._wait(endpoint.is_readable, "data from a socket", flags)
        data, sender = endpoint.receive(size, bool(flags & MSG_PEEK))
        wants_all = flags & (MSG_WAITALL | MSG_PEEK) == MSG_WAITALL and self._kind == SOCK_STREAM
        while wants_all and (more := self._receive(size - len(data), 0)[0]):
            data += more
        return data, sender

    def _receive_into(self, buffer: Any, size: int, flags: int) -> tuple[int, Any]:
        with _bytes_of(buffer) as view:
            if size > len(view):
                raise ValueError("buffer too small for requested bytes")
            data, sender = self._receive(size or len(view), flags)
            view[: len(data)] = data
        return len(data), sender

    def recv(self, bufsize: int, flags: int = 0, /) -> bytes:
        """Waits for at most this many bytes. There are none once the other end has closed."""
        return self._receive(bufsize, flags)[0]

    def recvfrom(self, bufsize: int, flags: int = 0, /) -> tuple[bytes, Any]:
        """Waits for a datagram, and returns it with its sender."""
        return self._receive(bufsize, flags)

    def recv_into(self, buffer: object, nbytes: int = 0, flags: int = 0) -> int:
        return self._receive_into(buffer, nbytes, flags)[0]

    def recvfrom_into(self, buffer: object, nbytes: int = 0, flags: int = 0) -> tuple[int, Any]:
        return self._receive_into(buffer, nbytes, flags)

    def shutdown(self, how: int, /) -> None:
        """Ends reading, writing or both."""
        endpoint = _endpoint_of(self._fd)
        if endpoint.peer_address is None and endpoint.backlog is None:
            _fail(_errno.ENOTCONN)
        endpoint.shut_down(how != SHUT_WR, how != SHUT_RD)

    def detach(self) -> int:
        fd, self._fd = self._fd, -1
        return fd

    def close(self) -> None:
        if self._fd != -1:
            _loopback.close(socket.detach(self))

    def __del__(self) -> None:
        try:
            # By default the warning is ignored, and only `warnings` can change that.
            if self._fd != -1 and (warnings := _sys.modules.get("warnings")):
                warnings.warn(f"unclosed {self!r}", ResourceWarning, 1, self)
        finally:
            socket.close(self)

    def fileno(self) -> int:
        return self._fd

    def getsockname(self) -> Any:
        return _endpoint_of(self._fd).name()

    def getpeername(self) -> Any:
        address = _endpoint_of(self._fd).peer_address
        return _fail(_errno.ENOTCONN) if address is None else address

    def setsockopt(self, level: int, option: int, value: object, /) -> None:
        """Records an option. None changes how the loopback behaves."""
        _endpoint_of(self._fd).options[level, option] = value

    def getsockopt(self, level: int, option: int, size: int = 0, /) -> Any:
        endpoint = _endpoint_of(self._fd)
        facts = {SO_TYPE: self._kind, SO_ERROR: endpoint.error}
        facts[SO_SNDBUF] = facts[SO_RCVBUF] = _loopback.CAPACITY
        facts[SO_ACCEPTCONN] = int(endpoint.backlog is not None)
        value = endpoint.options.get((level, option), facts.get(option, 0) * (level == SOL_SOCKET))
        if isinstance(value, int):
            return value.to_bytes(4, "little")[:size] if size else int(value)
        return value

    def settimeout(self, seconds: float | None, /) -> None:
        self._timeout = _seconds(seconds)

    def gettimeout(self) -> float | None:
        return self._timeout

    def setblocking(self, blocking: bool, /) -> None:
        self._timeout = None if blocking else 0.0

    def getblocking(self) -> bool:
        return self._timeout != 0


SocketType = socket
close = _loopback.close


def _endpoint_of(fd: int) -> _Endpoint:
    return _loopback.by_descriptor.get(fd) or _fail(_errno.EBADF)


def dup(fd: int, /) -> int:
    return _endpoint_of(fd).install()


def socketpair(family: int = AF_UNIX, type: int = SOCK_STREAM, proto: int = 0, /) -> Any:
    first, second = socket(family, type, proto), socket(family, type, proto)
    _endpoint_of(first.fileno()).join(_endpoint_of(second.fileno()))
    return first, second


# `socket` takes every other public name.
del TYPE_CHECKING
