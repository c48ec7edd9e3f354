import type { VNode } from "preact";

/** Outlines on a 16 by 16 grid. */
const ICONS = {
  run: "M4.5 2.8v10.4L13 8z",
  stop: "M4 4h8v8H4z",
  first: "M4 3.5v9M12 3.5 7.5 8l4.5 4.5",
  back: "M10 3.5 5.5 8l4.5 4.5",
  forward: "M6 3.5 10.5 8 6 12.5",
  last: "M12 3.5v9M4 3.5 8.5 8 4 12.5",
  share: "M8 10V2.5M5 5l3-3 3 3M3 9v4.5h10V9",
  steps: "M2.5 3.5H6V8h4v4.5h3.5",
  over: "M2 9a6 6 0 0 1 11.5-1.5M14 3.5V8H9.5M8 12.5h.01",
  out: "M8 10V2M4.5 5.5 8 2l3.5 3.5M8 13.5h.01",
  play: "M5.5 4v8L12 8z",
  pause: "M5.5 3.5v9m5-9v9",
  onward: "M2 3.5 6.5 8 2 12.5M12 6a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  backward: "M14 3.5 9.5 8l4.5 4.5M4 6a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  close: "m4 4 8 8m0-8-8 8",
};

export type Icon = keyof typeof ICONS;

interface Props {
  label: string;
  icon: Icon;
  iconOnly?: boolean;
  enabled?: boolean;
  shortcut?: string;
  onPress: () => void;
}

export function Button({ label, icon, iconOnly, enabled = true, shortcut, onPress }: Props): VNode {
  // Unlike `disabled`, `aria-disabled` leaves the keyboard focus where it is.
  return (
    <button
      type="button"
      class={`button button-${icon}`}
      aria-label={label}
      aria-disabled={!enabled}
      aria-keyshortcuts={shortcut}
      title={shortcut ? `${label} (${shortcut})` : label}
      onClick={enabled ? onPress : undefined}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
      {!iconOnly && <span>{label}</span>}
    </button>
  );
}
