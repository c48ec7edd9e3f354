import type { VNode } from "preact";
import type { Rules } from "../engine/index.ts";
import { changedRules, RULE_NAMES, RULES } from "../engine/rules.ts";
import { Menu } from "../playground/menu.tsx";
import { meaningOf } from "./banner.tsx";
import "./menu.css";

interface Props {
  label: string;
  rules?: Rules;
  onChange: (rules: Rules) => void;
}

/** The panel in which rules are chosen. */
export function RulesMenu({ label, rules = {}, onChange }: Props): VNode {
  const choice = (name: keyof Rules): VNode => {
    const values = Object.keys(RULES[name]);
    const value = rules[name] ?? values[0]!;
    return (
      <label key={name} class="rule" data-changed={name in rules}>
        <code>{name}</code>
        <select
          aria-label={name}
          value={value}
          onChange={(event) =>
            onChange(changedRules({ ...rules, [name]: event.currentTarget.value }))
          }
          // The menu would take the arrow keys.
          onKeyDown={(event) => event.key.startsWith("Arrow") && event.stopPropagation()}
        >
          {values.map((option) => (
            <option key={option}>{option}</option>
          ))}
        </select>
        <small>{meaningOf(name, value)}</small>
      </label>
    );
  };
  return (
    <Menu label={label}>
      {() => (
        <div class="rules-panel">
          {RULE_NAMES.map(choice)}
          <button type="button" class="menu-item" onClick={() => onChange({})}>
            Use Python’s rules
          </button>
        </div>
      )}
    </Menu>
  );
}
