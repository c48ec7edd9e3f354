// Copies of the engine's memory. They share pages, and of a page that has changed a little keep only the changes.

const PAGE_BYTES = 1 << 15;
const PAGE_WORDS = PAGE_BYTES / 4;
/** A page with more changed words than this is copied afresh. */
const MOST_CHANGES = PAGE_WORDS / 8;

/** Words that any number of checkpoints use. */
interface Shared {
  words: Int32Array;
  users: number;
}

interface Page {
  whole: Shared;
  /** Pairs of an index and the word that takes the place of the one in `whole`. */
  changes?: Shared;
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

const found = new Int32Array(2 * (MOST_CHANGES + 4));

/** Lists in `found` how the memory differs from a page. Gives the list's length, or -1 if it is too long. */
function findChanges(page: Int32Array, memory: Int32Array, start: number): number {
  let length = 0;
  for (let index = 0, at = start; index < PAGE_WORDS; index += 4, at += 4) {
    const difference =
      (page[index]! ^ memory[at]!) |
      (page[index + 1]! ^ memory[at + 1]!) |
      (page[index + 2]! ^ memory[at + 2]!) |
      (page[index + 3]! ^ memory[at + 3]!);
    if (difference === 0) continue;
    for (let next = 0; next < 4; next++) {
      found[length] = index + next;
      found[length + 1] = memory[at + next]!;
      length += 2 * Number(page[index + next] !== memory[at + next]);
    }
    if (length > 2 * MOST_CHANGES) return -1;
  }
  return length;
}

function isFound(changes: Int32Array, length: number): boolean {
  if (changes.length !== length) return false;
  for (let index = 0; index < length; index++) if (changes[index] !== found[index]) return false;
  return true;
}

function copyPage(memory: Int32Array, start: number, similar?: Page): Page {
  const length = similar ? findChanges(similar.whole.words, memory, start) : -1;
  if (!similar || length < 0) {
    return { whole: { words: memory.slice(start, start + PAGE_WORDS), users: 0 } };
  }
  const { whole, changes } = similar;
  if (changes ? isFound(changes.words, length) : length === 0) return similar;
  return { whole, changes: { words: found.slice(0, length), users: 0 } };
}

export class Checkpoint {
  readonly #pages: Page[] = [];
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
      const page = copyPage(words, at, similar && similar.#pages[this.#pages.length]);
      this.#use(page.whole, 1);
      this.#use(page.changes, 1);
      this.#pages.push(page);
    }
  }

  restore(memory: WebAssembly.Memory): void {
    // Only a new instance, after a trap, can have less memory than the checkpoint.
    const missing = this.#start + this.#pages.length * PAGE_BYTES - memory.buffer.byteLength;
    if (missing > 0) memory.grow(Math.ceil(missing / 65536));
    const words = new Int32Array(memory.buffer, this.#start);
    this.#pages.forEach(({ whole, changes }, index) => {
      const start = index * PAGE_WORDS;
      words.set(whole.words, start);
      if (!changes) return;
      const pairs = changes.words;
      for (let at = 0; at < pairs.length; at += 2) words[start + pairs[at]!] = pairs[at + 1]!;
    });
  }

  release(): void {
    for (const { whole, changes } of this.#pages.splice(0)) {
      this.#use(whole, -1);
      this.#use(changes, -1);
    }
  }

  /** The first user pays for the words, and the last gets that back. */
  #use(shared: Shared | undefined, count: 1 | -1): void {
    if (!shared) return;
    shared.users += count;
    if (shared.users === Math.max(count, 0)) this.#budget.spend(count * shared.words.byteLength);
  }
}
