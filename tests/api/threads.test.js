// Threads in snapshots, and threads that change at any instruction.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, stepToLine, walk } from "./harness.js";

const rules = { switching: "instruction" };
const counting = (body) => `import threading
count = 0
lock = threading.Lock()
def work():
    global count
    for _ in range(10):
        ${body}
threads = [threading.Thread(target=work, name=name) for name in "AB"]
for thread in threads: thread.start()
for thread in threads: thread.join()
print(count)`;
const RACE = counting("count += 1");

async function totals(t, source, options) {
  const { session } = await open(t, options);
  const found = [];
  for (let seed = 0; seed < 4; seed++) {
    await session.load(source, { replay: { seed } });
    found.push(Number((await session.seek(Infinity)).stdout));
  }
  return found;
}

test("updates are lost only when threads change anywhere, and a lock cures that", async (t) => {
  const lossy = await totals(t, RACE, { rules });
  assert.ok(
    lossy.some((total) => total < 20),
    `${lossy}`,
  );
  assert.deepEqual(await totals(t, RACE), Array(4).fill(20));
  assert.deepEqual(
    await totals(t, counting("with lock: count += 1"), { rules }),
    Array(4).fill(20),
  );
});

test("a seed gives one interleaving under Run and each size of step", async (t) => {
  const source = counting("count += 1; print(threading.current_thread().name, count)");
  const { session } = await open(t, { rules, seed: 3 });
  const { stdout } = await session.run(source);
  for (const granularity of ["line", "expression", "instruction"]) {
    await session.load(source, { granularity });
    assert.equal((await session.seek(Infinity)).stdout, stdout);
  }
});

test("changing the size of step keeps the place, in whichever thread", async (t) => {
  const { session } = await open(t, { rules, seed: 3 });
  await session.load(RACE);
  const lines = (await walk(session)).filter(({ event }) => event === "line");
  for (const { step, line, threads } of lines.filter((_, index) => index % 12 === 11)) {
    await session.seek(step);
    const finer = await session.setGranularity("instruction");
    const running = (list) => list?.find(({ isRunning }) => isRunning).name;
    assert.deepEqual([finer.line, running(finer.threads?.list)], [line, running(threads?.list)]);
    assert.equal((await session.setGranularity("line")).step, step);
  }
});

test("the turns say who took each step, and a paused thread shows what it had read", async (t) => {
  const { session } = await open(t, { rules, seed: 3 });
  await session.load(RACE);
  const snapshots = await walk(session);
  const { turns } = snapshots.pop().threads;
  assert.deepEqual([turns[0].first, turns.at(-1).last], [0, snapshots.length - 1]);
  for (const { step, threads } of snapshots.filter(({ threads }) => threads)) {
    const turn = turns.find(({ first, last }) => first <= step && step <= last);
    assert.equal(threads.list.find(({ isRunning }) => isRunning).name, turn.name);
    assert.deepEqual(threads.turns.at(-1), { ...turn, last: step });
  }
  const held = snapshots.flatMap(
    ({ threads }) => threads?.list.flatMap((it) => it.reductions) ?? [],
  );
  assert.ok(
    held.some(({ span, value }) => span.line === 7 && span.column === 8 && value.type === "int"),
  );
});

test("each wait and lock goes by the program's own name for it", async (t) => {
  const { session } = await open(t);
  await session.load(`import threading, queue
class Account:
    def __init__(self): self.lock = threading.RLock()
account, forks = Account(), [threading.Lock()]
ready, seats, jobs = threading.Condition(), threading.Semaphore(0), queue.Queue()
def sit(guest): seats.acquire()
def listen():
    with ready: ready.wait()
def start(target, *args):
    thread = threading.Thread(target=target, args=args, daemon=True)
    thread.start()
    return thread
account.lock.acquire(); account.lock.acquire(); forks[0].acquire()
first = start(lambda: account.lock.acquire())
for job in [lambda: forks[0].acquire(), listen, lambda: jobs.get(), lambda: first.join()]: start(job)
start(sit, "Ada")
print("all wait")`);
  const { threads, objects } = await stepToLine(session, 17);
  assert.deepEqual(
    threads.list.map(({ waitsOn }) => waitsOn),
    [undefined, "account.lock", "forks[0]", "ready", "jobs", "first", "seats"],
  );
  assert.equal(threads.list[1].waitsFor, "a lock that MainThread holds");
  const [{ name, line, variables }] = threads.list[6].frames;
  assert.deepEqual([name, line, variables[0].value.text], ["sit", 6, "'Ada'"]);
  assert.deepEqual(threads.locks, [
    { name: "ready", kind: "Condition", count: 0, waiters: [3] },
    { name: "seats", kind: "Semaphore", count: 0, waiters: [6] },
    { name: "jobs", kind: "Queue", count: 0, waiters: [4] },
    { name: "account.lock", kind: "Lock", holder: 0, count: 2, waiters: [1] },
    { name: "forks[0]", kind: "Lock", holder: 0, count: 1, waiters: [2] },
  ]);
  const [ref, thread] = Object.entries(objects).find(([, { type }]) => type === "Thread");
  assert.deepEqual(
    thread.entries.map(({ key }) => key),
    ["_name"],
  );
  assert.equal((await session.expand(ref, 1)).entries.length, thread.omitted);
});

test("a program without threads has none in its snapshots", async (t) => {
  const { session } = await open(t, { rules });
  await session.run("import threading\nx = 1");
  assert.equal((await session.inspect()).threads, undefined);
});
