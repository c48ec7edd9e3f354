def parse(text):
    return int(text)

def load(text):
    try:
        return parse(text) + 1
    finally:
        print("tidying up")

try:
    load("ten")
except ValueError as error:
    print("not a number")
