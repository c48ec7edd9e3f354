// One program under two sets of rules, stepped together.
import { createSession, type Recording, type Rules } from "../engine/index.ts";
import type { Program } from "../files/program.ts";
import { Controller } from "../state/controller.ts";
import { Store } from "../state/store.ts";
import { firstDifference, type Finding } from "./difference.ts";

export type Pair<T> = [left: T, right: T];

interface Progress {
  step: number;
  /** Null if the runs could not be compared. Each side then says why. */
  finding?: Finding | null;
}

export class Comparison {
  readonly store = new Store<Progress>({ step: 0 });
  readonly sides: Pair<Controller>;

  /** Both sides get the same recording, so that only the rules can make them differ. */
  constructor({ source, files }: Program, rules: Pair<Rules>, recording: Recording) {
    const start = (own: Rules): Controller => {
      const side = new Controller((options) => createSession({ ...options, files }), source);
      side.store.update({ rules: own });
      side.replay({ recording, step: 0, granularity: "line" });
      return side;
    };
    this.sides = [start(rules[0]), start(rules[1])];
    void this.#search();
  }

  seek(step: number): void {
    this.store.update({ step });
    for (const side of this.sides) side.seek(step);
  }

  close(): void {
    for (const side of this.sides) side.close();
  }

  async #search(): Promise<void> {
    const [left, right] = this.sides;
    const finding = await left.use((one) =>
      right.use(async (other) => {
        if (!this.sides.every((side) => side.store.value.loaded)) return undefined;
        return firstDifference(one, other);
      }),
    );
    this.store.update({ finding: finding ?? null });
    if (finding && this.sides.every((side) => side.store.value.loaded)) this.seek(finding.step);
  }
}
