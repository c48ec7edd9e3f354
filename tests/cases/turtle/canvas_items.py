import turtle

screen = turtle.Screen()
screen.tracer(0)
t = turtle.Turtle(visible=False)
canvas = screen.getcanvas()


def show(label):
    screen.update()
    items = [(canvas.type(it), [round(n) for n in canvas.coords(it)]) for it in canvas.find_all()]
    print(label, [item for item in items if any(item[1])])


with t.fill():
    t.forward(50)
    t.left(90)
    t.forward(50)
show("filled")
for color in ["red", "Light Blue", "#0f0"]:
    t.pencolor(color)
    t.forward(10)
show("colours")
for _ in range(4):
    t.undo()
show("undone")
t.dot(8)
t.write("hello", font=("Arial", 9, ("bold", "italic")))
t.write("again", font="{Times New Roman} 12 bold")
show("dot and text")
t.clear()
show("cleared")

print([canvas.winfo_rgb(name) for name in ["green", "grey50", "DarkSeaGreen3", "#f80"]])
screen.colormode(255)
t.color((255, 128, 0), "navy")
screen.bgcolor("sky blue")
print(t.color(), screen.bgcolor())
for mistake in [
    lambda: t.color("no such"),
    lambda: t.color("#12"),
    lambda: t.color(300, 0, 0),
    lambda: t.shape("dragon"),
    lambda: t.write("x", font=("Arial", "bold")),
    lambda: t.write("x", font=("Arial", 8, "heavy")),
    lambda: screen.onkey(print, "up"),
    lambda: screen.bgpic("absent.gif"),
    lambda: turtle.forward(),
]:
    try:
        mistake()
    except Exception as error:
        print(type(error).__name__, error)
