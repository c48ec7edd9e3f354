// Drafts in localStorage, one key each. A tab writes only to a draft that it made itself.
import * as v from "valibot";
import { changedRules } from "../engine/rules.ts";
import { StoredProgram, storeProgram, type Program } from "../files/program.ts";

const PREFIX = "vivarium.draft.";
/** In sessionStorage, the key of a tab's own draft, from when it unloads until it loads again. */
const OWN = "vivarium.own-draft";

const Stored = v.object({
  version: v.literal(1),
  savedAt: v.number(),
  files: StoredProgram,
  rules: v.optional(v.unknown()),
});

export interface Draft {
  key: string;
  savedAt: number;
  program: Program;
}

function read(key: string): Draft[] {
  try {
    const { savedAt, files, rules } = v.parse(Stored, JSON.parse(localStorage.getItem(key) ?? ""));
    return [{ key, savedAt, program: { ...files, rules: changedRules(rules) } }];
  } catch {
    // It may be a later release's, so it is left as it is.
    return [];
  }
}

/** Blocked storage holds no drafts. Saving is what reports it. */
function quietly<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export class Drafts {
  /** The draft that this tab writes to. */
  key?: string;

  constructor() {
    // A duplicated tab gets a copy of sessionStorage, so the key is not there while the page lives.
    const claim = (): string | undefined => {
      const key = sessionStorage.getItem(OWN) ?? undefined;
      sessionStorage.removeItem(OWN);
      return key;
    };
    this.key = quietly(claim);
    addEventListener("pageshow", () => quietly(claim));
    addEventListener("pagehide", () =>
      quietly(() => this.key && sessionStorage.setItem(OWN, this.key)),
    );
  }

  /** The newest first. */
  list(): Draft[] {
    const keys = quietly(() => Object.keys(localStorage)) ?? [];
    const drafts = keys.filter((key) => key.startsWith(PREFIX)).flatMap(read);
    return drafts.sort((a, b) => b.savedAt - a.savedAt);
  }

  /** What the page opens with: this tab's own draft, or else the newest. */
  resume(): Draft | undefined {
    return (this.key === undefined ? undefined : read(this.key)[0]) ?? this.list()[0];
  }

  /** Leaves the present draft as it is. The next save makes another. */
  release(): void {
    this.key = undefined;
  }

  /** Gives the reason if it cannot. */
  save(program: Program): string | undefined {
    this.key ??= PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
    try {
      const stored = {
        version: 1,
        savedAt: Date.now(),
        files: storeProgram(program),
        rules: program.rules,
      };
      localStorage.setItem(this.key, JSON.stringify(stored));
      return undefined;
    } catch (error) {
      return error instanceof DOMException && error.name === "QuotaExceededError"
        ? "Your changes are not saved, because this browser’s storage is full. Delete old drafts, or download your files."
        : "Your changes are not saved, because this browser blocks storage. Download your files, or keep a link to them.";
    }
  }

  delete(key: string): void {
    localStorage.removeItem(key);
  }
}
