"""`textinput` and `numinput` ask as `input` does. The end of input is Cancel."""


def askstring(title: object, prompt: object, **_options: object) -> str | None:
    try:
        return input(f"{str(prompt or title).rstrip()} ")
    except EOFError:
        return None


def askfloat(
    title: object,
    prompt: object,
    initialvalue: float | None = None,
    minvalue: float | None = None,
    maxvalue: float | None = None,
    **_options: object,
) -> float | None:
    if initialvalue is not None:
        prompt = f"{str(prompt or title).rstrip()} [{initialvalue}]"
    while (answer := askstring(title, prompt)) is not None:
        try:
            number = float(answer if answer.strip() or initialvalue is None else initialvalue)
        except ValueError:
            print("Please type a number.")
            continue
        if minvalue is not None and number < minvalue:
            print(f"Please type a number that is at least {minvalue}.")
        elif maxvalue is not None and number > maxvalue:
            print(f"Please type a number that is at most {maxvalue}.")
        else:
            return number
    return None
