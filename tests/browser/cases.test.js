// Runs every program in tests/cases through vivarium.js in Chromium.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { openSite, root } from "./harness.js";

const folder = join(root, "tests/cases");
const names = readdirSync(folder, { recursive: true })
  .filter((file) => file.endsWith(".py"))
  .map((file) => file.slice(0, -".py".length))
  .sort();

function read(file) {
  const path = join(folder, file);
  return existsSync(path) ? readFileSync(path, "utf8") : undefined;
}

async function runInBrowser({ source, lines }) {
  const session = await globalThis.createSession({ onInput: () => lines.shift() ?? null });
  try {
    // The limit turns a hang into a failure.
    return await session.run(source, { timeoutMs: 120_000 });
  } finally {
    session.close();
  }
}

let site, page;
before(async () => {
  assert.notEqual(names.length, 0);
  site = await openSite();
  page = await site.openApi();
});
after(() => site.close());

for (const name of names) {
  test(name, async () => {
    const lines = (read(`${name}.stdin`) ?? "").split("\n");
    if (lines.at(-1) === "") lines.pop();
    const result = await page.evaluate(runInBrowser, { source: read(`${name}.py`), lines });

    const { error } = result;
    const expectedError = read(`${name}.err`)?.trimEnd();
    const actualError =
      error && `line ${error.line}\n${error.traceback.trimEnd().split("\n").at(-1)}`;
    assert.equal(actualError, expectedError, error?.traceback);
    assert.equal(result.stdout, read(`${name}.out`));
    assert.equal(result.status, expectedError ? "error" : "ok");
  });
}
