// Between the page's state and a link, in both directions.
import * as v from "valibot";
import { SWITCHES } from "../diagram/switches.ts";
import { changedRules } from "../engine/rules.ts";
import type { Workspace } from "../files/workspace.ts";
import { fingerprint, LinkError, type Link, type Settings } from "../links/link.ts";
import { readPlainLink } from "../links/plain.ts";
import type { Controller } from "../state/controller.ts";
import { MAIN_FILE, type State } from "../state/state.ts";

const NO_ENTRIES = "REPL entries are not part of a link.";
const STILL_BUSY =
  "The program is running or waits for input. The link repeats the run so far, and goes on from there.";

const Breakpoints = v.fallback(
  v.array(v.tuple([v.string(), v.pipe(v.number(), v.safeInteger(), v.minValue(1))])),
  [],
);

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
function viewOf({ diagram = {}, breakpoints }: State, workspace: Workspace): Settings {
  const { id } = workspace.activeTab;
  const switches = Object.entries(diagram).flatMap(([name, isOn]) => (isOn ? name : []));
  return {
    ...(id !== MAIN_FILE && { tab: id }),
    ...(switches.length > 0 && { diagram: switches }),
    ...(breakpoints.length > 0 && {
      breakpoints: breakpoints.map(({ file, line }) => [file, line]),
    }),
  };
}

function showView(controller: Controller, { diagram, breakpoints }: Settings): void {
  const switches = SWITCHES.filter((name) => Array.isArray(diagram) && diagram.includes(name));
  controller.store.update({
    diagram: Object.fromEntries(switches.map((name) => [name, true])),
    breakpoints: v.parse(Breakpoints, breakpoints).map(([file, line]) => ({ file, line })),
  });
}

/** The link to the present step, and what the sender should know about it. */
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
  const { entry, crash, outcome, activity } = controller.store.value;
  if (crash) return { link: { ...link, replay: crash } };
  if (entry !== undefined) return { link, note: NO_ENTRIES };
  // Where a run was stopped is known once its steps are counted.
  if (outcome === "stopped" && activity === "idle") await controller.use(() => Promise.resolve());

  const replay = await controller.capture();
  if (!replay) return { link };
  const state = controller.store.value;
  if (state.activity !== "idle") {
    return { link: { ...link, replay }, note: hasEntries ? NO_ENTRIES : STILL_BUSY };
  }
  // The link's reader will not have the variables that entries made.
  const check = state.snapshot && fingerprint(state.snapshot).slice(0, hasEntries ? 1 : 2);
  return { link: { ...link, replay, check }, note: hasEntries ? NO_ENTRIES : undefined };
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
