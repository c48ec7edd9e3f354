import json, operator, socket, threading
offered = {"add": operator.add, "upper": str.upper}

def serve(stream):
    for message in stream:
        name, args = json.loads(message)
        result = offered[name](*args)
        print(json.dumps(result), file=stream, flush=True)

def connect():
    ours, theirs = (end.makefile("rw") for end in socket.socketpair())
    threading.Thread(target=serve, args=[theirs], daemon=True).start()
    return ours
