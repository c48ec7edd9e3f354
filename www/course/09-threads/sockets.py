import socket
server = socket.create_server(("localhost", 0))
address = server.getsockname()
client = socket.create_connection(address)
line, _ = server.accept()
client.sendall(b"hel")
client.sendall(b"lo\n")
got = line.makefile("rb").readline()
print(got)
