import json
from service import connect
stream = connect()

class Proxy:
    def __getattr__(self, name):
        def call(*args):
            message = json.dumps([name, args])
            print(message, file=stream, flush=True)
            return json.loads(stream.readline())
        return call

remote = Proxy()
print(remote.add(2, 3), remote.upper("hi"))
