import type { VNode } from "preact";
import type { Rules } from "../engine/index.ts";
import { RULE_NAMES, RULES } from "../engine/rules.ts";

export function meaningOf(name: keyof Rules, value: string): string | undefined {
  return (RULES[name] as Record<string, string>)[value];
}

/** Names every changed rule, so that nobody takes the run for Python's. */
export function RulesBanner({ rules = {}, aside }: { rules?: Rules; aside?: VNode }): VNode | null {
  const changed = RULE_NAMES.filter((name) => rules[name]);
  if (changed.length === 0) return null;
  return (
    <div class="rules-banner" role="group" aria-label="Changed rules">
      <strong>Not Python’s rules</strong>
      {changed.map((name) => (
        <code key={name} title={meaningOf(name, rules[name]!)}>
          {name}: {rules[name]}
        </code>
      ))}
      {changed.length === 1 && <span>{meaningOf(changed[0]!, rules[changed[0]!]!)}</span>}
      {aside}
    </div>
  );
}
