import threading
from xmlrpc.client import Fault, ServerProxy
from xmlrpc.server import SimpleXMLRPCServer

with SimpleXMLRPCServer(("localhost", 0), logRequests=False, allow_none=True) as server:
    server.register_function(divmod)
    server.register_function(lambda value: value, "echo")
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    with ServerProxy(f"http://localhost:{server.server_address[1]}", allow_none=True) as proxy:
        print(proxy.divmod(7, 2), proxy.echo({"<é>": [None, 1.5, True]}))
        try:
            proxy.divmod(1, 0)
        except Fault as fault:
            print(fault)
    server.shutdown()
