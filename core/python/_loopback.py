"""The network: sockets that reach only each other. No thread switch falls inside this code."""

import errno as _errno
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

errno: Any = _errno
vfs: Any = __import__("_vfs")

UNIX, INET, INET6 = 1, 2, 10
STREAM, DATAGRAM = 1, 2
# A sender waits while this many bytes are unread, and a datagram is dropped.
CAPACITY = 1 << 22
LONGEST_DATAGRAM = 65_507
ANY_HOST = {INET: "0.0.0.0", INET6: "::"}
OWN_HOST = {INET: "127.0.0.1", INET6: "::1"}
OFFLINE = "Vivarium has no network, so a program can reach only itself, at localhost"
_FIRST_FREE_PORT, _PORTS = 49_152, 65_536

by_descriptor: dict[int, Endpoint] = {}
_bound: dict[object, Endpoint] = {}
_ports_given = 0


def fail(number: int) -> NoReturn:
    raise OSError(number, vfs.strerror(number))


def wait(is_ready: Callable[[], object], timeout: float | None, what: str) -> bool:
    """Lets other threads run until it is ready, or the seconds pass. `what` is for a deadlock."""
    deadline = None
    while not is_ready():
        if timeout is None:
            vfs.await_change(None, what)
            continue
        if timeout <= 0:
            return False
        now = time.monotonic()
        deadline = deadline or now + timeout
        if now >= deadline or not vfs.await_change(deadline - now, what):
            return bool(is_ready())
    return True


def is_local(host: str) -> bool:
    return host.startswith("127.") or host in ("::1", "::", "0.0.0.0")


class Endpoint:
    """What the system knows of a socket. Several descriptors may share it."""

    def __init__(self, family: int, kind: int) -> None:
        self.family, self.kind = family, kind
        self.address: Any = None
        self.peer_address: Any = None
        self.peer: Endpoint | None = None
        self.backlog: list[Endpoint] | None = None
        self.unread = bytearray()
        # The length and sender of each datagram in `unread`.
        self.datagrams: list[tuple[int, Any]] = []
        self.options: dict[tuple[int, int], Any] = {}
        self.may_receive = self.may_send = self.is_open = True
        # The number of an error that the next call must report.
        self.error = self.descriptors = 0

    def install(self) -> int:
        # An open file keeps the number from being given to another.
        fd = vfs.open("/dev/null", 2)
        by_descriptor[fd] = self
        self.descriptors += 1
        return fd

    def _key(self, address: Any) -> object:
        return address if self.family == UNIX else (self.kind, self.family, address[1])

    def name(self) -> Any:
        if self.address is not None or self.family == UNIX:
            return self.address or ""
        return (ANY_HOST[self.family], 0, 0, 0)[: 2 if self.family == INET else 4]

    def bind(self, address: Any) -> None:
        global _ports_given
        if self.address is not None:
            fail(errno.EINVAL)
        if self.family != UNIX:
            host, port, *rest = address
            if not is_local(host):
                raise OSError(errno.EADDRNOTAVAIL, f"Cannot assign requested address: {OFFLINE}")
            while not port:
                _ports_given += 1
                port = _FIRST_FREE_PORT + _ports_given % (_PORTS - _FIRST_FREE_PORT)
                port = 0 if self._key((host, port)) in _bound else port
            address = (host, port, *rest)
        if self._key(address) in _bound:
            fail(errno.EADDRINUSE)
        self.address, _bound[self._key(address)] = address, self

    def _route(self, address: Any) -> tuple[Any, Endpoint | None]:
        """The address in full, and who is there. It gives this end an address too."""
        if self.family == UNIX:
            if address not in _bound:
                fail(errno.ENOENT)
            return address, _bound[address]
        if not is_local(address[0]):
            raise OSError(errno.ENETUNREACH, f"Network is unreachable: {OFFLINE}")
        own, anywhere = OWN_HOST[self.family], ANY_HOST[self.family]
        address = (own, *address[1:]) if address[0] == anywhere else address
        if self.address is None:
            self.bind(self.name())
        found = _bound.get(self._key(address))
        return address, found if found and found.address[0] in (anywhere, address[0]) else None

    def _source(self) -> Any:
        if self.family != UNIX and self.address[0] == ANY_HOST[self.family]:
            return (OWN_HOST[self.family], *self.address[1:])
        return self.address

    def join(self, other: Endpoint) -> None:
        self.peer, other.peer = other, self
        self.peer_address, other.peer_address = other.name(), self.name()

    def listen(self) -> None:
        if self.kind != STREAM or self.peer:
            fail(errno.EINVAL if self.peer else errno.EOPNOTSUPP)
        if self.address is None:
            self.bind(self.name())
        self.backlog = self.backlog or []

    def connect(self, address: Any) -> None:
        if self.kind == STREAM and (self.peer or self.backlog is not None):
            fail(errno.EISCONN)
        address, listener = self._route(address)
        self.address = self._source()
        if self.kind == DATAGRAM:
            self.peer_address = address
            return
        if listener is None or listener.backlog is None:
            fail(errno.ECONNREFUSED)
        server = Endpoint(self.family, STREAM)
        server.address = address
        self.join(server)
        listener.backlog.append(server)
        vfs.announce()

    def is_readable(self) -> bool:
        if self.backlog is not None:
            return bool(self.backlog) or not self.may_receive
        is_unconnected = self.kind == STREAM and self.peer is None
        has_news = self.unread or self.datagrams or self.error
        return bool(has_news) or is_unconnected or not self.may_receive

    def is_writable(self) -> bool:
        if self.kind == DATAGRAM or self.peer is None:
            return self.backlog is None
        return len(self.peer.unread) < CAPACITY or not self.may_send

    def _report_error(self) -> None:
        if self.error:
            number, self.error = self.error, 0
            fail(number)

    def send(self, data: memoryview, address: Any) -> int:
        self._report_error()
        if self.kind == DATAGRAM:
            return self._send_datagram(data, address)
        if self.peer is None or not self.may_send:
            fail(errno.EPIPE)
        data = data[: CAPACITY - len(self.peer.unread)]
        if self.peer.is_open:
            self.peer.unread += data
        elif self.family == UNIX:
            fail(errno.EPIPE)
        else:
            # As in TCP, only the answer to a first send shows that the peer has gone.
            self.may_send = False
        vfs.announce()
        return len(data)

    def _send_datagram(self, data: memoryview, address: Any) -> int:
        if len(data) > LONGEST_DATAGRAM:
            fail(errno.EMSGSIZE)
        if address is None and self.peer_address is None:
            fail(errno.EDESTADDRREQ)
        target = self.peer or self._route(address or self.peer_address)[1]
        if target is None and self.peer_address is not None:
            self.error = errno.ECONNREFUSED
        elif target and len(target.unread) + len(target.datagrams) < CAPACITY:
            if target.peer or target.peer_address in (None, self._source()):
                target.unread += data
                target.datagrams.append((len(data), self._source()))
        vfs.announce()
        return len(data)

    def receive(self, size: int, peek: bool) -> tuple[bytes, Any]:
        if not self.unread:
            self._report_error()
        if self.kind == STREAM and self.peer is None:
            fail(errno.ENOTCONN)
        length, sender = self.datagrams[0] if self.datagrams else (size, None)
        data = bytes(self.unread[: min(size, length)])
        if not peek:
            was_full = len(self.unread) >= CAPACITY
            del self.unread[:length], self.datagrams[:1]
            if was_full:
                vfs.announce()
        return data, sender

    def shut_down(self, reading: bool, writing: bool) -> None:
        self.may_receive &= not reading
        self.may_send &= not writing
        if self.peer and writing and self.kind == STREAM:
            self.peer.may_receive = False
        vfs.announce()

    def close(self) -> None:
        if self.address is not None and _bound.get(self._key(self.address)) is self:
            del _bound[self._key(self.address)]
        for connection in self.backlog or ():
            connection.reset()
            connection.close()
        if self.unread:
            self.reset()
        self.is_open = False
        self.unread.clear()
        self.shut_down(True, True)

    def reset(self) -> None:
        if self.peer and self.kind == STREAM:
            self.peer.error, self.peer.may_send = errno.ECONNRESET, False


def close(fd: int) -> None:
    vfs.close(fd)
    if endpoint := by_descriptor.pop(fd, None):
        endpoint.descriptors -= 1
        if not endpoint.descriptors:
            endpoint.close()


def write(fd: int, data: bytes) -> None:
    """Writes to a socket or a pipe without waiting."""
    if fd in by_descriptor:
        by_descriptor[fd].send(memoryview(data), None)
    else:
        vfs.write(fd, data)
