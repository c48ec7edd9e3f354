import socket
import warnings

with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    open("notes.txt", "w").write("kept")
    with open("notes.txt") as file:
        print(file.read())
    open("notes.txt", "rb")
    socket.socket()
for warning in caught:
    print(warning.category.__name__, warning.lineno, str(warning.message).split(" fd=")[0].split(" encoding")[0])

warnings.simplefilter("error")
try:
    compile("x is 1", "test", "eval")
except SyntaxError as error:
    print(error.msg, error.lineno)
