// What the page does beyond running one program: it opens, saves and shares programs.
import { Drafts } from "../drafts/drafts.ts";
import { createSession } from "../engine/index.ts";
import { isPython, readFile } from "../files/disk.ts";
import { nameProblem, type Content, type Program } from "../files/program.ts";
import { Workspace } from "../files/workspace.ts";
import { LinkError, type Link } from "../links/link.ts";
import { Repl } from "../repl/repl.ts";
import { Controller } from "../state/controller.ts";
import { MAIN_FILE } from "../state/state.ts";
import { Store } from "../state/store.ts";
import { WELCOME } from "./examples.ts";
import { capture, readFragment, restore } from "./links.ts";

interface Notices {
  /** About the last link or file that was opened. */
  notice?: string;
  /** Why the draft is not saved. It stays until a save works. */
  unsaved?: string;
}

const PARTS = ["source", "files", "rules"] as const;

function imports(source: string, file: string): boolean {
  const lines = source.match(/^[ \t]*(from|import)\b.*/gm) ?? [];
  return lines.some((line) => line.split(/[\s,.;]+/).includes(file.slice(0, -".py".length)));
}

export class Playground {
  readonly store = new Store<Notices>({});
  readonly controller = new Controller(createSession, "");
  readonly workspace = new Workspace(this.controller);
  readonly repl = new Repl(this.controller);
  readonly drafts = new Drafts();
  /** The program as it was last opened or saved. Undefined while another is being opened. */
  #kept?: Program;
  #sharing = false;

  /** Opens the address's link, or else the draft. Resolves when there is a program to show. */
  async start(): Promise<void> {
    this.controller.warmUp();
    this.controller.store.subscribe(() => this.#saveChanges());
    if (!(await this.openLink())) this.#show(this.drafts.resume()?.program ?? WELCOME);
  }

  /** Replaces the program, and leaves its draft as it is. False if the user would rather not. */
  open(program: Program, tab?: string): boolean {
    const question = "Your changes are not saved. Replace them all the same?";
    if (this.store.value.unsaved && !confirm(question)) return false;
    this.drafts.release();
    // The REPL must not find the last program's globals.
    if (this.#kept) {
      this.controller.close();
      this.controller.warmUp();
    }
    this.#show(program, tab);
    this.store.update({ notice: undefined, unsaved: undefined });
    return true;
  }

  /** Opens an example or a draft. */
  choose(program: Program): void {
    if (this.open(program)) this.#forgetLink();
  }

  /** Opens an example that has settings of its own. */
  chooseLink(link: Link): void {
    if (!this.open(link.program)) return;
    this.#forgetLink();
    void restore(this.controller, this.workspace, link);
  }

  async openLink(): Promise<boolean> {
    const { hash } = location;
    const link = await this.attempt(() => readFragment(hash));
    if (!link || hash !== location.hash || !this.open(link.program)) return false;
    void restore(this.controller, this.workspace, link).then((isSame) => {
      if (isSame) return;
      this.notify(
        "This replay differs from the run that was shared. The files and typed input are whole, but the output or variables at this step are not what the sender saw.",
      );
    });
    return true;
  }

  /** A lone Python file that main.py does not import becomes main.py. */
  async openFiles(chosen: readonly File[]): Promise<void> {
    const problems: string[] = [];
    const opened = new Map<string, Content>();
    for (const file of chosen) {
      try {
        opened.set(file.name, await readFile(file));
      } catch (error) {
        problems.push((error as Error).message);
      }
    }
    const { source, files, rules } = this.workspace.program;
    const all = new Map<string, Content>(Object.entries({ [MAIN_FILE]: source, ...files }));
    const isLone = [...opened.keys()].filter(isPython).length === 1;
    let [tab, replaces] = [undefined as string | undefined, false];
    for (const [given, content] of opened) {
      const isMain = isLone && isPython(given) && !all.has(given) && !imports(source, given);
      const name = isMain ? MAIN_FILE : given;
      const problem = all.has(name) ? undefined : nameProblem(name, [...all.keys()]);
      if (problem) problems.push(problem);
      else {
        replaces ||= all.has(name);
        all.set(name, content);
        if (tab !== MAIN_FILE) tab = name;
      }
    }
    if (tab !== undefined) {
      const { [MAIN_FILE]: main, ...others } = Object.fromEntries(all);
      const program = { source: main as string, files: others, rules };
      if (!replaces) this.#show(program, tab);
      if (!replaces || this.open(program, tab)) this.save();
    }
    this.notify(problems.join(" ") || undefined);
  }

  async share(): Promise<void> {
    if (this.#sharing) return;
    this.#sharing = true;
    await this.attempt(async () => {
      const [{ showShareDialog }, { link, note }] = await Promise.all([
        import("../links/dialog.tsx"),
        capture(this.controller, this.workspace, this.repl.hasEntries),
      ]);
      await showShareDialog(link, note);
    });
    this.#sharing = false;
  }

  async compare(): Promise<void> {
    const { loaded, activity } = this.controller.store.value;
    await this.attempt(async () => {
      const [{ showComparison }, recording] = await Promise.all([
        import("../lab/compare.tsx"),
        loaded && activity === "idle"
          ? this.controller.use((session) => session.recording())
          : undefined,
      ]);
      showComparison(this.workspace.program, recording);
    });
  }

  save(): void {
    this.#kept = this.workspace.program;
    const unsaved = this.drafts.save(this.#kept);
    if (unsaved !== this.store.value.unsaved) this.store.update({ unsaved });
    if (!unsaved) this.#forgetLink();
  }

  /** With no argument, dismisses the notice. */
  notify(notice?: string): void {
    this.store.update({ notice });
  }

  /** Reports a bad link, or a part of the page that fails to download. */
  async attempt<T>(action: () => Promise<T>): Promise<T | undefined> {
    try {
      return await action();
    } catch (error) {
      const advice = "Check the connection, and reload the page.";
      const failure = `A part of Vivarium did not load. ${advice} ${String(error)}`;
      this.notify(error instanceof LinkError ? error.message : failure);
      return undefined;
    }
  }

  #show(program: Program, tab?: string): void {
    this.#kept = undefined;
    this.workspace.open(program, tab);
    this.#kept = this.workspace.program;
  }

  #saveChanges(): void {
    const [kept, now] = [this.#kept, this.workspace.program];
    if (kept && PARTS.some((part) => now[part] !== kept[part])) this.save();
  }

  /** A reload must now bring back the draft, not the link. */
  #forgetLink(): void {
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  }
}
