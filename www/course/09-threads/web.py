import socket
from threading import Thread
from urllib.request import urlopen

def serve():
    line, _ = server.accept()
    with line, line.makefile("rwb") as stream:
        request = stream.readline()
        while stream.readline().strip(): pass
        stream.write(b"HTTP/1.0 200 OK\r\n\r\nhi")

server = socket.create_server(("localhost", 0))
Thread(target=serve).start()
url = f"http://localhost:{server.getsockname()[1]}"
print(urlopen(url + "/hello").read())
