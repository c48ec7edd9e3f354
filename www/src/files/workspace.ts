// The files around main.py: the user's, the ones that the program wrote, and which is on show.
import { isSameContent } from "../engine/content.ts";
import type { Files, Snapshot } from "../engine/index.ts";
import { writeRules } from "../lab/text.ts";
import type { Controller } from "../state/controller.ts";
import { MAIN_FILE } from "../state/state.ts";
import { Store } from "../state/store.ts";
import { MAX_FILES, nameProblem, type Content, type Program } from "./program.ts";

export interface Tab {
  id: string;
  kind: "main" | "file" | "written" | "entry";
  name: string;
  content: Content;
}

interface Shelf {
  files: Files;
  /** What the program has made or changed, at the present step. */
  written: Files;
  /** The id of the tab on show. A user's file has its name as id. */
  active: string;
  /** Counts the times that files were replaced from outside their editors. */
  generation: number;
}

/** No file's name starts with a slash. */
const ENTRY_TAB = "/entry";
/** While the user steps quickly, the files are not fetched. */
const SETTLE_MS = 200;

export class Workspace {
  readonly store = new Store<Shelf>({ files: {}, written: {}, active: MAIN_FILE, generation: 0 });
  readonly #controller: Controller;
  /** The files that the present run started with. */
  #given?: Files;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(controller: Controller) {
    this.#controller = controller;
    let seen = controller.store.value;
    controller.store.subscribe(() => {
      const [before, now] = [seen, (seen = controller.store.value)];
      if (now.runs !== before.runs) {
        if (now.entry === undefined) this.#given = undefined;
        this.store.update({ written: {} });
      }
      if (now.snapshot && now.snapshot !== before.snapshot) this.#follow(now.snapshot);
      if (now.error && now.error !== before.error) this.#showFile(now.error.file);
    });
  }

  get program(): Program {
    const { source, rules } = this.#controller.store.value;
    return { source, files: this.store.value.files, rules };
  }

  get tabs(): Tab[] {
    const { source, entry } = this.#controller.store.value;
    const list = (kind: Tab["kind"], prefix: string, files: Files): Tab[] =>
      Object.entries(files).map(([name, content]) => ({ id: prefix + name, kind, name, content }));
    return [
      ...list("main", "", { [MAIN_FILE]: source }),
      ...list("file", "", this.store.value.files),
      ...list("written", "/written/", this.store.value.written),
      ...(entry === undefined
        ? []
        : [{ id: ENTRY_TAB, kind: "entry", name: "REPL entry", content: entry } as const]),
    ];
  }

  get activeTab(): Tab {
    const { tabs } = this;
    return tabs.find(({ id }) => id === this.store.value.active) ?? tabs[0]!;
  }

  open({ source, files, rules }: Program, active = MAIN_FILE): void {
    if (writeRules(rules) !== writeRules(this.program.rules)) this.#controller.setRules(rules);
    // The editor has one kind of line end, and Python reads them all alike.
    this.#controller.open(source.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n"));
    this.#setFiles(files);
    this.store.update({ active, generation: this.store.value.generation + 1 });
  }

  select(active: string): void {
    if (active !== this.store.value.active) this.store.update({ active });
  }

  /** Takes an editor's text. A file with Windows line ends keeps them. */
  edit(name: string, text: string): void {
    if (name === MAIN_FILE) return this.#controller.edit(text);
    const { files } = this.store.value;
    const isWindows = String(files[name]).includes("\r\n");
    this.#setFiles({ ...files, [name]: isWindows ? text.replace(/\r?\n/g, "\r\n") : text });
  }

  /** Makes an empty file, or renames the file `from`. Gives the reason if it cannot. */
  name(name: string, from?: string): string | undefined {
    const entries = Object.entries(this.store.value.files);
    const others = entries.map(([other]) => other).filter((other) => other !== from);
    const problem = nameProblem(name, [MAIN_FILE, ...others]);
    if (problem) return problem;
    const renamed = entries.map(([old, content]) => [old === from ? name : old, content] as const);
    this.#setFiles({ ...Object.fromEntries(renamed), ...(from === undefined && { [name]: "" }) });
    this.select(name);
    return undefined;
  }

  remove(name: string): void {
    const kept = Object.entries(this.store.value.files).filter(([other]) => other !== name);
    this.#setFiles(Object.fromEntries(kept));
  }

  #setFiles(files: Files): void {
    this.store.update({ files });
    this.#controller.setFiles(files);
  }

  #showFile(name: string): void {
    if (name === MAIN_FILE || Object.hasOwn(this.store.value.files, name)) this.select(name);
    else if (name.startsWith("<python-input-")) this.select(ENTRY_TAB);
  }

  #follow({ event, frames }: Snapshot): void {
    this.#given ??= this.store.value.files;
    // Someone who is watching a data file fill up stays with it.
    const { kind, name } = this.activeTab;
    const watchesData = kind === "written" || (kind === "file" && !name.endsWith(".py"));
    if (event !== "end" && !watchesData) this.#showFile(frames.at(-1)?.file ?? "");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#fetchWritten(), event === "end" ? 0 : SETTLE_MS);
  }

  async #fetchWritten(): Promise<void> {
    const { runs, snapshot } = this.#controller.store.value;
    const found = snapshot && (await this.#controller.use((session) => session.files()));
    if (!found || runs !== this.#controller.store.value.runs) return;
    // The REPL gets the user's changes, which the program did not write either.
    const given = [this.#given ?? {}, this.store.value.files].map(
      (files) => new Map(Object.entries(files)),
    );
    const written = Object.entries(found).filter(
      ([name, content]) =>
        name !== MAIN_FILE && !given.some((files) => isSameContent(files.get(name), content)),
    );
    this.store.update({ written: Object.fromEntries(written.slice(0, MAX_FILES)) });
  }
}
