// Between the page's state and a link, in both directions.
import { changedRules } from "../engine/rules.ts";
import type { Workspace } from "../files/workspace.ts";
import { fingerprint, LinkError, type Link, type Settings } from "../links/link.ts";
import { readPlainLink } from "../links/plain.ts";
import type { Controller } from "../state/controller.ts";
import { MAIN_FILE, type State } from "../state/state.ts";

/** How long Share waits for a busy program before it leaves the run out. */
const PATIENCE_MS = 1000;

/** Undefined if the fragment names no program. */
export async function readFragment(fragment: string): Promise<Link | undefined> {
  const link = /^#v\d/.test(fragment)
    ? await (await import("../links/format.ts")).readLink(fragment)
    : readPlainLink(fragment);
  try {
    return link && { ...link, program: { ...link.program, rules: changedRules(link.rules) } };
  } catch (error) {
    throw new LinkError(`This link was not opened. ${(error as Error).message}`);
  }
}

/** Only what differs from a fresh page. */
function viewOf({ diagram = {} }: State, workspace: Workspace): Settings {
  const { id } = workspace.activeTab;
  const switches = Object.entries(diagram).flatMap(([name, isOn]) => (isOn ? name : []));
  return {
    ...(id !== MAIN_FILE && { tab: id }),
    ...(switches.length > 0 && { diagram: switches }),
  };
}

function showView(controller: Controller, { diagram }: Settings): void {
  const switches = Array.isArray(diagram) ? diagram.filter((name) => typeof name === "string") : [];
  controller.store.update({ diagram: Object.fromEntries(switches.map((name) => [name, true])) });
}

/** The link to the present step, and the reason if the run had to be left out. */
export async function capture(
  controller: Controller,
  workspace: Workspace,
  hasEntries: boolean,
): Promise<{ link: Link; note?: string }> {
  const { program } = workspace;
  const link = {
    program,
    rules: { ...program.rules },
    view: viewOf(controller.store.value, workspace),
  };
  const { loaded, entry, activity, crash } = controller.store.value;
  if (crash) return { link: { ...link, replay: crash } };
  if (entry !== undefined) return { link, note: "REPL entries are not part of a link." };
  if (!loaded && activity === "idle") return { link };

  const reading = controller.use(async (session) =>
    controller.store.value.loaded
      ? { snapshot: await session.inspect(), recording: await session.recording() }
      : undefined,
  );
  const timeout = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const run = await (activity === "idle" ? reading : Promise.race([reading, timeout]));
  if (!run) {
    const note = "The program is running or waits for input. To share a step, press Stop first.";
    return controller.store.value.activity === "idle" ? { link } : { link, note };
  }
  const { snapshot, recording } = run;
  const { granularity } = controller.store.value;
  const replay = {
    recording,
    granularity,
    step: snapshot.event === "end" ? Infinity : snapshot.step,
  };
  // The link's reader will not have the variables that entries made.
  const check = fingerprint(snapshot).slice(0, hasEntries ? 1 : 2);
  const note = hasEntries ? "REPL entries are not part of a link." : undefined;
  return { link: { ...link, replay, check }, note };
}

/** Shows the link's view and step of the program that is open. False if the replay differs. */
export async function restore(
  controller: Controller,
  workspace: Workspace,
  { view = {}, replay, check }: Link,
): Promise<boolean> {
  showView(controller, view);
  if (replay) controller.replay(replay);
  const snapshot = replay && (await controller.use((session) => session.inspect()));
  if (typeof view.tab === "string") workspace.select(view.tab);
  // The user may have stopped the replay, or stepped on.
  if (!check || !snapshot || (snapshot.event !== "end" && snapshot.step !== replay.step)) {
    return true;
  }
  return fingerprint(snapshot).every((sum, index) => sum === (check[index] ?? sum));
}
