// Recursion in the engine's own code must end in a Python error before the Worker's stack does.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { openSite } from "./harness.js";

const nested = (wrap, use) => `
def nest():
    x = ()
    for _ in range(50_000):
        x = ${wrap}
    return x
${use}`;

const hook = (definition, use) => `
import sys
sys.setrecursionlimit(100_000)
class A:
    def ${definition}
${use}`;

const programs = {
  "comparing lists": nested("[x]", "nest() == nest()"),
  "ordering tuples": nested("(x,)", "nest() < nest()"),
  "comparing dictionaries": nested("{1: x}", "nest() == nest()"),
  "printing lists": nested("[x]", "repr(nest())"),
  "printing dictionaries": nested("{1: x}", "repr(nest())"),
  "hashing tuples": nested("(x,)", "hash(nest())"),
  "a chain of maps": nested("map(abs, x)", "list(nest())"),
  "a chain of filters": nested("filter(None, x)", "list(nest())"),
  "a chain of zips": nested("zip(x)", "list(nest())"),
  "nested tuples of classes": nested("(x,)", "isinstance(1, nest())"),
  "encoding JSON": nested("[x]", "import json; json.dumps(nest())"),
  "decoding JSON": "import json; json.loads('[' * 50_000)",
  __hash__: hook("__hash__(self): return hash((self,))", "hash(A())"),
  __index__: hook("__index__(self): return [1][self]", "[1][A()]"),
  __eq__: hook("__eq__(self, other): return {1: self} == {1: other}", "A() == A()"),
};

let site;
before(async () => (site = await openSite()));
after(() => site.close());

for (const [name, source] of Object.entries(programs)) {
  test(`${name} ends in RecursionError`, async () => {
    const page = await site.openApi();
    const type = await page.evaluate(async (source) => {
      const session = await globalThis.createSession({});
      return (await session.run(source)).error?.type;
    }, source);
    await page.close();
    assert.equal(type, "RecursionError");
  });
}
