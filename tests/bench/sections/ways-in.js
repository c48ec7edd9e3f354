// Each way that users reach the engine in a browser, other than `run`.
import assert from "node:assert/strict";
import { hostCourse, SCRIPT } from "../../browser/embedding.js";
import { median, startTable } from "../runner/report.js";

const LINES = 100_000;
const PLAYERS = 30;
const PATIENCE_MS = 120_000;

const sorting = (length) => `def insert(items, item):
    place = len(items)
    while place > 0 and items[place - 1] > item:
        place -= 1
    items.insert(place, item)
table = {n: [n, str(n)] for n in range(${length})}
ordered = []
for n in range(200):
    insert(ordered, n * 37 % 101)
print(ordered[-1])`;

/** Runs in the page. Gives the times of 200 calls of each kind, by the kind's name. */
async function timeCalls(source) {
  const session = await globalThis.createSession();
  const times = {};
  async function time(name, call, isRight) {
    times[name] = [];
    for (let index = 0; index < 200; index++) {
      const start = performance.now();
      const answer = await call(index);
      times[name].push(performance.now() - start);
      if (!isRight(answer, index)) throw new Error(`${name}: wrong answer`);
    }
  }
  const evaluate = (index) => session.eval(`len(ordered) * 0 + ${index}`);
  const isIndex = ({ value }, index) => value === `${index}`;
  await session.run(source);
  await time("eval after a run", evaluate, isIndex);
  for (const granularity of ["instruction", "expression", "line"]) {
    await session.load(source, { granularity });
    const from = (await session.seek(Infinity)).steps - 1000;
    await session.seek(from);
    await time(
      `step by ${granularity}`,
      () => session.step(),
      ({ step }, n) => step === from + n + 1,
    );
    await time(
      `step back by ${granularity}`,
      () => session.step(-1),
      ({ step }, n) => step === from + 199 - n,
    );
  }
  await time(
    "inspect",
    () => session.inspect(),
    ({ frames }) => frames.length > 0,
  );
  await time("eval in mid-run", evaluate, isIndex);
  return times;
}

async function measureCalls(site) {
  const columns = [];
  for (const length of [10, 100_000]) {
    const page = await site.openApi();
    columns.push(await page.evaluate(timeCalls, sorting(length)));
    await page.close();
  }
  console.log("Calls: the mean of 200 in a new page, while a dict of that many lists is alive\n");
  const printRow = startTable(24, "Call", "With 10, ms", "With 100,000, ms");
  const mean = (times) => (times.reduce((sum, ms) => sum + ms) / times.length).toFixed(2);
  for (const name of Object.keys(columns[0])) {
    printRow(name, ...columns.map((times) => mean(times[name])));
  }
}

/** Runs in the page. Waits until it is painted with `isDone`, and notes the longest wait for a frame. */
function installTimer() {
  globalThis.timeUntil = async (isDone, start = performance.now()) => {
    let [last, longest] = [performance.now(), 0];
    for (let done = false; !done;) {
      done = isDone();
      await new Promise(requestAnimationFrame);
      longest = Math.max(longest, performance.now() - last);
      last = performance.now();
    }
    return { ms: last - start, longest };
  };
}

async function openTimed(site, url) {
  const page = await site.browser.newPage({ serviceWorkers: "block" });
  page.setDefaultTimeout(PATIENCE_MS);
  await page.addInitScript(installTimer);
  await page.goto(url, { waitUntil: "commit" });
  return page;
}

async function timePrinting(site) {
  const source = `for n in range(1, ${LINES} + 1):\n    print("line", n)`;
  const page = await openTimed(site, `${site.url}#code=${encodeURIComponent(source)}`);
  await page.waitForLoadState("networkidle");
  const output = await page.getByRole("log", { name: "Output" }).elementHandle();
  const result = await page.getByRole("button", { name: "Run", exact: true }).evaluate(
    (button, [output, last]) => {
      button.click();
      return globalThis.timeUntil(() => output.textContent.includes(last));
    },
    [output, `line ${LINES}`],
  );
  await page.close();
  return { [`Run, to the last of ${LINES.toLocaleString("en")} lines`]: result };
}

async function timeDeck(site, url) {
  const page = await openTimed(site, url);
  const first = await page.evaluate(() =>
    globalThis.timeUntil(() => document.querySelector("vivarium-player")?.snapshot?.step === 1, 0),
  );
  const { outputs, ...all } = await page.evaluate(async () => {
    let outputs;
    const end = (player) => player.start().then(async () => (await player.seek("end")).stdout);
    const ending = Promise.all([...document.querySelectorAll("vivarium-player")].map(end));
    void ending.catch(String).then((texts) => (outputs = texts));
    return { ...(await globalThis.timeUntil(() => outputs)), outputs };
  });
  assert.deepEqual(outputs, Array(PLAYERS).fill("100\n"));
  await page.close();
  return {
    [`${PLAYERS} players, to the first one's step`]: first,
    [`${PLAYERS} players, then all to their ends`]: all,
  };
}

async function measurePages(site, repeat) {
  const course = await hostCourse();
  const player = `<vivarium-player step="1">${sorting(10)}</vivarium-player>`;
  const deck = await course.publish(SCRIPT + player.repeat(PLAYERS));
  const rounds = [];
  try {
    while (rounds.length < repeat) {
      rounds.push({ ...(await timePrinting(site)), ...(await timeDeck(site, deck)) });
    }
  } finally {
    course.close();
  }
  console.log(`\nPages: the median of ${repeat}, each in a new page\n`);
  const printRow = startTable(36, "Page", "Time ms", "Longest frame ms");
  for (const name of Object.keys(rounds[0])) {
    const middle = (key) => median(rounds.map((round) => round[name][key])).toFixed(0);
    printRow(name, middle("ms"), middle("longest"));
  }
}

export default async function measure({ site, repeat }) {
  await measureCalls(site);
  await measurePages(site, repeat);
  return [];
}
