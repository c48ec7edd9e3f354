// The REPL's entries and what they printed. They run in the controller's session.
import type { PythonError, Snapshot } from "../engine/index.ts";
import type { Controller, Terminal } from "../state/controller.ts";
import type { State } from "../state/state.ts";
import { Store } from "../state/store.ts";
import { NO_OUTPUT, Transcript, type Output } from "../state/transcript.ts";
import { History } from "./history.ts";
import { entriesOf } from "./text.ts";

/** An entry and its output. With no source, the output of a run that a stepped entry replaced. */
export interface Block {
  id: number;
  source?: string;
  output: Output;
  error?: PythonError;
  /** Set while the entry waits in `input()`. */
  prompt?: string;
  /** It ran on a throwaway copy of a paused run. */
  onCopy?: boolean;
  pending?: boolean;
}

interface Log {
  /** The blocks above the output of the controller's run, and below it. */
  before: Block[];
  after: Block[];
  /** Ctrl+L has hidden the run's output, until it changes. */
  cleared?: Output;
}

const KEPT_BLOCKS = 200;
const KEPT_CHARACTERS = 50_000;
const REDRAW_MS = 50;
const COMPLETION_TIMEOUT_MS = 2000;
const KEYWORDS =
  "False None True and as assert async await break case class continue def del elif else except finally for from global if import in is lambda match nonlocal not or pass raise return try while with yield";
const STAYS_OPEN = "The REPL stays open. File, then New program, starts afresh.\n";
const SILENT: Terminal = { write: () => undefined, ask: () => null };

/** Whether an entry would work on a throwaway copy. */
export function isPaused({ snapshot, outcome }: State): boolean {
  return snapshot !== undefined && snapshot.event !== "end" && outcome !== "stopped";
}

export class Repl {
  readonly store = new Store<Log>({ before: [], after: [] });
  readonly history = new History();
  readonly #controller: Controller;
  /** The entries that the engine has given a file name since the last run, in order. */
  #named: string[] = [];
  #nextId = 0;
  #reply?: (line: string | null) => void;

  constructor(controller: Controller) {
    this.#controller = controller;
    let { runs } = controller.store.value;
    controller.store.subscribe(() => {
      const state = controller.store.value;
      if (state.runs === runs) return;
      runs = state.runs;
      if (state.entry !== undefined) return;
      this.#named = [];
      const after = this.store.value.after.filter(({ pending }) => pending);
      this.store.update({ before: [], after });
    });
  }

  /** Whether entries may have changed the globals that the program left. */
  get hasEntries(): boolean {
    return this.#named.length > 0;
  }

  async submit(text: string): Promise<void> {
    const entries = entriesOf(text);
    for (const entry of entries) this.history.add(entry);
    // As in Python's own, two words are commands unless the user has a variable of that name.
    const globals = this.#controller.store.value.snapshot?.frames[0]?.variables ?? [];
    const word = globals.some(({ name }) => name === text.trim()) ? "" : text.trim();
    if (word === "clear") return this.clear();
    await Promise.all(
      (word === "help" ? ["help()"] : entries).map((entry) => this.#evaluate(entry)),
    );
  }

  /** Runs an entry step by step. Its output takes the place of the run's, which moves up. */
  stepThrough(text: string): void {
    const state = this.#controller.store.value;
    const source = entriesOf(text).join("\n");
    const { before, after, cleared } = this.store.value;
    const { error, snapshot } = state;
    const value = snapshot?.entryValue;
    const echo = value === undefined ? [] : [{ kind: "stdout", text: `${value}\n` } as const];
    const output = { ...state.output, segments: [...state.output.segments, ...echo] };
    const run = state.output === cleared ? [] : [{ id: this.#nextId++, output, error }];
    const entry = { id: this.#nextId++, source, output: NO_OUTPUT };
    const blocks = [...before, ...run, ...after, entry].slice(-KEPT_BLOCKS);
    this.store.update({ before: blocks, after: [] });
    this.history.add(source);
    this.#named.push(source);
    this.#controller.stepThrough(source);
  }

  /** While `entry` is stepped through, the entry that the innermost frame comes from. */
  entryAt(entry: string, snapshot?: Snapshot): { file: string; source: string } {
    const numbers = (snapshot?.frames ?? []).flatMap(({ file }) =>
      file.startsWith("<python-input-") ? Number(/\d+/.exec(file)) : [],
    );
    const [outer = 0, inner = outer] = [numbers[0], numbers.at(-1)];
    const source = inner === outer ? entry : this.#named.at(inner - outer - 1);
    return { file: `<python-input-${inner}>`, source: source ?? "" };
  }

  /** The names that can follow `owner` and a dot, or with no owner stand alone. */
  async names(owner?: string): Promise<string[]> {
    // The user's program may have a `dir` or a `print` of its own.
    const builtins = '__import__("builtins")';
    const names = owner
      ? `${builtins}.dir(${owner})`
      : `[*${builtins}.globals(), *${builtins}.dir(${builtins})]`;
    const options = { trial: true, timeoutMs: COMPLETION_TIMEOUT_MS };
    const result = await this.#controller.use(
      (session) => session.eval(`" ".join(${names})`, options),
      SILENT,
    );
    const found = `${result?.value ?? ""} ${owner ? "" : KEYWORDS}`;
    return [...new Set(found.match(/\p{ID_Continue}+/gu))].sort();
  }

  answer(line: string | null): void {
    this.#reply?.(line);
  }

  interrupt(): void {
    this.#controller.stop();
  }

  clear(): void {
    const after = this.store.value.after.filter(({ pending }) => pending);
    this.store.update({ before: [], after, cleared: this.#controller.store.value.output });
  }

  async #evaluate(source: string): Promise<void> {
    const id = this.#nextId++;
    const block = { id, source, output: NO_OUTPUT, pending: true };
    this.store.update({ after: [...this.store.value.after, block].slice(-KEPT_BLOCKS) });

    const transcript = new Transcript();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const show = (changes?: Partial<Block>): void => {
      clearTimeout(timer);
      timer = undefined;
      const output = transcript.read(undefined, KEPT_CHARACTERS);
      const change = (old: Block): Block => (old.id === id ? { ...old, ...changes, output } : old);
      this.store.update({ after: this.store.value.after.map(change) });
    };
    const result = await this.#controller.evaluate(source, {
      write(text, stream) {
        transcript.write(text, stream);
        timer ??= setTimeout(() => show(), REDRAW_MS);
      },
      ask: (prompt) =>
        new Promise((reply) => {
          show({ prompt });
          this.#reply = (line) => {
            if (line !== null) transcript.echo(line);
            show({ prompt: undefined });
            reply(line);
          };
        }),
    });

    const { status = "stopped", value, error, stdout = "" } = result ?? {};
    const newLine = /[^\n]$/.test(stdout) ? "\n" : "";
    if (value !== undefined) transcript.write(`${value}\n`, "stdout");
    const hasFailed = !result && this.#controller.store.value.problem !== undefined;
    if (status === "stopped" && !hasFailed)
      transcript.write(`${newLine}KeyboardInterrupt\n`, "stderr");
    if (status === "ok" && result?.exitCode !== undefined) transcript.write(STAYS_OPEN, "stderr");
    if (status === "incomplete") transcript.write("SyntaxError: incomplete input\n", "stderr");
    const onCopy = isPaused(this.#controller.store.value);
    if (result && status !== "incomplete" && !onCopy) this.#named.push(source);
    show({ error, onCopy, prompt: undefined, pending: false });
  }
}
