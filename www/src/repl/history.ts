// Earlier entries, oldest first. They are kept in localStorage, or without it until the page closes.
import * as v from "valibot";

const KEY = "vivarium.repl-history";
const KEPT = 200;
/** Longer entries are not stored, so that history cannot crowd out the drafts. */
const LONGEST_STORED = 2000;

function stored(): string[] {
  try {
    return v.parse(v.array(v.string()), JSON.parse(localStorage.getItem(KEY) ?? "[]"));
  } catch {
    return [];
  }
}

export class History {
  readonly #entries = stored();
  /** How many entries back the field is, and what it held before it went back. */
  #back = 0;
  #unsent = "";

  add(entry: string): void {
    this.#back = 0;
    if (entry === this.#entries.at(-1)) return;
    this.#entries.push(entry);
    if (entry.length > LONGEST_STORED) return;
    try {
      // Another tab may have added its own.
      localStorage.setItem(KEY, JSON.stringify([...stored(), entry].slice(-KEPT)));
    } catch {
      // The entry is still in this tab's history.
    }
  }

  /** The text `by` entries further back, if there is one. */
  move(by: 1 | -1, present: string): string | undefined {
    const back = this.#back + by;
    if (back < 0 || back > this.#entries.length) return undefined;
    if (this.#back === 0) this.#unsent = present;
    this.#back = back;
    return back === 0 ? this.#unsent : this.#entries.at(-back);
  }
}
