// The rules of the language that can be changed. The page needs them before the engine has loaded.
import type { Rules } from "./types.ts";

export type RuleName = keyof Rules;

/** What each value means. The first is Python's. The type keeps the table in step with the engine. */
export const RULES: { [Name in RuleName]-?: Record<NonNullable<Rules[Name]>, string> } = {
  scope: {
    lexical: "A free name is looked up in the functions around it.",
    dynamic: "A free name is looked up in the callers.",
  },
  assignment: {
    local: "Assigning in a function makes a local.",
    global: "Assigning to a name that is not a parameter makes a global.",
  },
  binding: {
    reference: "Assignment and argument passing share the object.",
    copy: "Assignment and argument passing copy containers.",
  },
  typing: {
    strong: '"4" + 2 is an error.',
    javascript: '"4" + 2 is "42".',
    perl: '"4" + 2 is 6.',
  },
  integers: {
    big: "Integers have no limit.",
    wrap32: "2147483647 + 1 is -2147483648.",
    float: "Integers are rounded as floats are: 2**53 + 1 is 2**53.",
  },
  division: { true: "-7 / 2 is -3.5.", floor: "-7 / 2 is -4.", truncate: "-7 / 2 is -3." },
  truth: { python: "Zero and empty things are false.", ruby: "Only False and None are false." },
  logic: {
    "short-circuit": "“and” and “or” stop once the answer is known.",
    eager: "“and” and “or” evaluate both sides.",
  },
  arguments: {
    "left-to-right": "The first argument is evaluated first.",
    "right-to-left": "The last argument is evaluated first.",
  },
  tailCalls: {
    keep: "Every call adds a frame.",
    eliminate: "A call in tail position replaces its caller’s frame.",
  },
  switching: {
    turn: "A thread keeps going until it waits or has had a long turn.",
    instruction: "Threads can change at any instruction.",
  },
};

export const RULE_NAMES = Object.keys(RULES) as RuleName[];

/** Only the rules that are not Python's. Throws a `RangeError` that lists what is valid. */
export function changedRules(given: unknown = {}): Rules {
  if (typeof given !== "object" || given === null) {
    throw new TypeError('The rules must be an object, such as { scope: "dynamic" }.');
  }
  const changed = Object.entries(given).filter(([name, value]: [string, unknown]) => {
    if (!Object.hasOwn(RULES, name)) {
      throw new RangeError(`There is no rule "${name}". The rules are: ${RULE_NAMES.join(", ")}.`);
    }
    if (value === undefined) return false;
    const values = Object.keys(RULES[name as RuleName]);
    if (typeof value === "string" && values.includes(value)) return value !== values[0];
    const valid = `Its values are: ${values.join(", ")}.`;
    throw new RangeError(`The rule ${name} cannot be ${JSON.stringify(value)}. ${valid}`);
  });
  return Object.fromEntries(changed);
}
