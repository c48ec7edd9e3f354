// turtle and picture through the API: canvases in snapshots, live frames, and journalled events.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, stepToLine } from "./harness.js";

const drawn = ({ canvas }) => canvas.window.items.filter(({ turtle }) => !turtle);

/** A session whose viewer sends the events when the program first waits in `done()`. */
async function watched(t, events) {
  const opened = await open(t, {
    onCanvas: ({ window }) => window.canClose && events.splice(0).forEach(opened.session.send),
  });
  return opened;
}

test("the canvas rewinds with the steps, which go over the library", async (t) => {
  const { session } = await open(t);
  const source = `from turtle import *
color("red")
forward(100)
left(90)
forward(50)
write('<b>"é"\\\\</b>', font=("Arial", 12, "bold"))
done()`;
  assert.equal((await session.run(source)).status, "ok");
  const end = await session.inspect();
  assert.equal(end.steps, 7);
  assert.deepEqual(end.frames[0].variables, []);
  const [line, text] = drawn(end);
  assert.deepEqual(line, {
    kind: "line",
    points: [0, 0, 100, 0, 100, -50],
    fill: "#ff0000",
    width: 1,
  });
  assert.deepEqual([text.text, text.font.size], ['<b>"é"\\</b>', 16]);
  assert.deepEqual(drawn(await session.seek(3))[0].points, [0, 0, 100, 0]);
  assert.equal((await session.seek(1)).canvas, undefined);
  await session.seek(3);
  await session.eval("forward(10)");
  assert.deepEqual(drawn(await session.inspect())[0].points, [0, 0, 100, 0]);
});

test("with nobody watching, nothing is waited for", async (t) => {
  const { session } = await open(t, { lines: ["Ada", "many", "99", "3"] });
  const { stdout, status } = await session.run(`import turtle
turtle.delay(10**9)
turtle.forward(10)
print(turtle.textinput("Name", "Who?"), turtle.numinput("Sides", "Sides?", maxval=9))
turtle.onscreenclick(print)
turtle.ontimer(lambda: print("late"), 10**9)
turtle.done()
import tkinter`);
  assert.match(stdout, /^Who\? Sides\? .*number.*at most 9.*Ada 3\.0\nlate\n$/s);
  assert.equal(status, "error");
});

test("a viewer can hurry the animation, and a replay has none", async (t) => {
  const { session } = await open(t, { onCanvas: () => session.hurry() });
  const source = "import turtle\nturtle.delay(10**9)\nturtle.forward(100)\nturtle.exitonclick()";
  assert.equal((await session.run(source)).status, "ok");
  assert.deepEqual(drawn(await session.step(-1))[0].points, [0, 0, 100, 0]);
});

const GAME = `import turtle
screen, pen = turtle.Screen(), turtle.Turtle("square")
pen.speed(0)
screen.onkeypress(lambda: print("up"), "Up")
screen.onkey(lambda: 1 / 0, "space")
screen.onclick(lambda x, y: print("screen", x, y))
pen.onclick(lambda x, y: print("turtle"))
pen.ondrag(pen.goto)
screen.listen()
turtle.done()
print("closed at", pen.pos())`;

test("keys and clicks reach their handlers, and replay from a recording", async (t) => {
  const { session } = await watched(t, [
    { type: "keydown", key: "ArrowUp" },
    { type: "keydown", key: "x" },
    { type: "keyup", key: " " },
    { type: "mousedown", x: 100, y: 50 },
    { type: "mousedown", x: 3, y: -3 },
    { type: "mousemove", x: 40, y: -20 },
    { type: "close" },
  ]);
  const { stdout, stderr } = await session.run(GAME);
  assert.equal(stdout, "up\nscreen 100.0 -50.0\nturtle\nscreen 3.0 3.0\nclosed at (40.00,20.00)\n");
  assert.match(stderr, /^Exception in Tkinter callback\nTraceback.*line 5.*ZeroDivisionError/s);

  const other = await watched(t, []);
  await other.session.load(GAME, { replay: await session.recording() });
  const end = await other.session.seek(Infinity);
  assert.deepEqual([end.stdout, end.canvas], [stdout, (await session.inspect()).canvas]);
  assert.throws(() => session.send({ type: "mousedown", x: NaN, y: 0 }), RangeError);
});

test("a game that is stopped can be stepped back through", async (t) => {
  const { session } = await open(t, {
    onOutput: (text) =>
      text.includes("ready") ? session.send({ type: "keydown", key: "a" }) : session.stop(),
    onCanvas: () => undefined,
  });
  const { status } = await session.run(`import turtle
turtle.tracer(0)
presses = []
turtle.onkeypress(lambda: presses.append("a") or print(end="pressed"), "a")
turtle.listen()
print(end="ready")
while True:
    turtle.update()`);
  assert.equal(status, "stopped");
  const found = await session.search({ to: "change", name: "presses" });
  assert.deepEqual([found.line, found.stdout], [4, "ready"]);
  assert.equal((await session.step()).stdout, "readypressed");
});

test("other threads go on while the window waits", async (t) => {
  const { session } = await open(t);
  const { stdout } = await session.run(`import threading, time, turtle
def work():
    time.sleep(0)
    print("worked")
threading.Thread(target=work).start()
turtle.ontimer(lambda: print("timer"), 1000)
turtle.done()`);
  assert.equal(stdout, "worked\ntimer\n");
});

test("a picture that is shown follows its changes, and rewinds", async (t) => {
  const { session } = await open(t);
  await session.load(`from picture import Picture
p = Picture(2, 1, "navy")
p.show("tiny")
p.set_pixel(1, 0, (300, 1.6, -5))
p.show("tiny")`);
  const pixels = ({ canvas }) => canvas.pictures.map(({ title, pixels }) => [title, ...pixels]);
  assert.deepEqual(pixels(await stepToLine(session, 5)), [["tiny", 0, 0, 128, 255, 2, 0]]);
  assert.deepEqual(pixels(await session.step(-1)), [["tiny", 0, 0, 128, 0, 0, 128]]);
  assert.equal(pixels(await session.seek(Infinity)).length, 1);
});

test("pictures draw exact shapes, go through PNG, and name what is wrong", async (t) => {
  const { session } = await open(t);
  const { stdout, stderr } = await session.run(`from picture import Picture
p = Picture(15, 5)
p.draw_rectangle(0, 0, 4, 4, fill="red")
p.draw_oval(5, 0, 5, 5, None, "black")
p.draw_line(11, 0, 10**9, 10**9 - 11)
p.save("p.png")
q = Picture.open("p.png")
for y in range(5):
    print("".join({0: "#", 255: "r", 765: "."}[sum(q.get_pixel(x, y))] for x in range(15)))
text = Picture(20, 16)
text.draw_text(0, 0, "I")
print([any(text.get_pixel(x, y) != (255, 255, 255) for y in range(16)) for x in (4, 15)])
for mistake in ["p.get_pixel(-1, 0)", "p.set_pixel(0.5, 0, 'red')", "Picture(1, 1, 'rde')", "Picture(10**5, 10**5)"]:
    try: eval(mistake)
    except Exception as error: print(type(error).__name__)`);
  assert.equal(stderr, "");
  assert.deepEqual(stdout.trim().split("\n"), [
    "####..###..#...",
    "#rr#.#####..#..",
    "#rr#.#####...#.",
    "####.#####....#",
    "......###......",
    "[True, False]",
    ...["IndexError", "TypeError", "ValueError", "ValueError"],
  ]);
});

test("a program's own picture.py comes first", async (t) => {
  const { session } = await open(t, { files: { "picture.py": "print('mine')" } });
  assert.equal((await session.run("import picture")).stdout, "mine\n");
});
