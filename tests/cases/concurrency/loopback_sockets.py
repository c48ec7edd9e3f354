# Streams, datagrams, timeouts and readiness on the loopback.
import select, socket, threading

def attempt(function, *args):
    try:
        print(function(*args))
    except (OSError, TypeError, OverflowError) as error:
        print(type(error).__name__, error)

server = socket.create_server(("127.0.0.1", 0))
address = server.getsockname()
with socket.socket() as rival:
    attempt(rival.bind, address)
    attempt(rival.bind, "localhost")
    attempt(rival.bind, ("localhost", 70000))
    attempt(rival.recv, 1)
    attempt(rival.getpeername)
server.settimeout(0.01)
attempt(server.accept)
client = socket.create_connection(address)
print(select.select([server, client], [client], [], 1) == ([server], [client], []))
peer, origin = server.accept()
print(origin == client.getsockname(), peer.gettimeout(), peer.family.name)
attempt(client.send, "text")
client.sendall(b"hello")
print(peer.recv(2, socket.MSG_PEEK), peer.recv(5, socket.MSG_WAITALL))
peer.setblocking(False)
attempt(peer.recv, 1)
peer.setblocking(True)

def flood():
    client.sendall(bytes(9_000_000))
    client.shutdown(socket.SHUT_WR)
threading.Thread(target=flood).start()
print(sum(map(len, iter(lambda: peer.recv(1 << 20), b""))))
peer.close()
print(client.recv(1))
attempt(client.send, b"late")
client.close()
attempt(client.recv, 1)
server.close()
attempt(socket.create_connection, address)

with socket.socket(type=socket.SOCK_DGRAM) as inbox, socket.socket(type=socket.SOCK_DGRAM) as sender:
    inbox.bind(("127.0.0.1", 0))
    for message in (b"truncated", b"", b"whole"):
        sender.sendto(message, inbox.getsockname())
    data, origin = inbox.recvfrom(5)
    print(data, origin == ("127.0.0.1", sender.getsockname()[1]), inbox.recv(9), inbox.recv(9))

left, right = socket.socketpair()
with left, right, right.makefile() as lines:
    left.sendall(b"one\ntwo")
    left.close()
    print(list(lines))
print(socket.inet_ntoa(socket.inet_aton("10.0.0.1")), socket.htons(1))
