import turtle

screen = turtle.Screen()


def count(number):
    print("count", number)
    if number < 3:
        screen.ontimer(lambda: count(number + 1), 1)
    else:
        screen.bye()


screen.ontimer(lambda: print("at once"))
screen.ontimer(lambda: count(1), 20)
turtle.done()
print("closed")
try:
    turtle.forward(1)
except turtle.Terminator:
    print("Terminator")
