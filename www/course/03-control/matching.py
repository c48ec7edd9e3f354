def obey(words):
    match words:
        case ["look"]:
            print("a dark cave")
        case ["go", way]:
            print("walking", way)
        case ["take", *things]:
            print(len(things), "taken")

obey(["go", "north"])
obey(["take", "lamp", "key"])
