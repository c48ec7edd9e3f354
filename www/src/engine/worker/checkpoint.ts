// Copies of the engine's memory, which share the pages that did not change between them.

const PAGE_BYTES = 1 << 15;
const PAGE_WORDS = PAGE_BYTES / 4;

interface Page {
  words: Int32Array;
  users: number;
}

/** Counts the memory of one session's checkpoints, against a limit for all of the Worker's. */
export class Budget {
  static #used = 0;
  own = 0;
  most = 0;
  readonly limit: number;

  constructor(limit: number) {
    this.limit = limit;
  }

  get used(): number {
    return Budget.#used;
  }

  spend(bytes: number): void {
    this.own += bytes;
    this.most = Math.max(this.most, this.own);
    Budget.#used += bytes;
  }
}

function matches(page: Int32Array, memory: Int32Array, start: number): boolean {
  for (let index = 0, at = start; index < PAGE_WORDS; index += 4, at += 4) {
    const difference =
      (page[index]! ^ memory[at]!) |
      (page[index + 1]! ^ memory[at + 1]!) |
      (page[index + 2]! ^ memory[at + 2]!) |
      (page[index + 3]! ^ memory[at + 3]!);
    if (difference !== 0) return false;
  }
  return true;
}

export class Checkpoint {
  #pages: Page[] = [];
  readonly #start: number;
  readonly #budget: Budget;

  /** Copies the bytes from `start` to `end`, sharing what it can with a `similar` checkpoint. */
  constructor(
    memory: WebAssembly.Memory,
    [start, end]: readonly [number, number],
    budget: Budget,
    similar?: Checkpoint,
  ) {
    this.#start = start - (start % PAGE_BYTES);
    this.#budget = budget;
    const words = new Int32Array(memory.buffer);
    for (let at = this.#start / 4; at < end / 4; at += PAGE_WORDS) {
      let page = similar && similar.#pages[this.#pages.length];
      if (!page || !matches(page.words, words, at)) {
        page = { words: words.slice(at, at + PAGE_WORDS), users: 0 };
        budget.spend(PAGE_BYTES);
      }
      page.users++;
      this.#pages.push(page);
    }
  }

  restore(memory: WebAssembly.Memory): void {
    // Only a new instance, after a trap, can have less memory than the checkpoint.
    const missing = this.#start + this.#pages.length * PAGE_BYTES - memory.buffer.byteLength;
    if (missing > 0) memory.grow(Math.ceil(missing / 65536));
    const words = new Int32Array(memory.buffer, this.#start);
    this.#pages.forEach((page, index) => words.set(page.words, index * PAGE_WORDS));
  }

  release(): void {
    for (const page of this.#pages) if (--page.users === 0) this.#budget.spend(-PAGE_BYTES);
    this.#pages = [];
  }
}
