import type { Switches } from "../diagram/switches.ts";
import type {
  Breakpoint,
  Canvas,
  Frame,
  Granularity,
  PythonError,
  Recording,
  Result,
  Rules,
  Snapshot,
} from "../engine/index.ts";
import { NO_OUTPUT, type Output } from "./transcript.ts";

/** The file that the editor holds. */
export const MAIN_FILE = "main.py";

/** A place in a recorded run. The step of the end is Infinity. */
export interface Replay {
  recording: Recording;
  step: number;
  granularity?: Granularity;
}

/** Everything that the views show. */
export interface State {
  source: string;
  /** The source that the snapshot, output and error come from. */
  shownSource?: string;
  /** The rules of the language that are not Python's. */
  rules?: Rules;
  /** Counts the runs, so that what belongs to one can be dropped with it. */
  runs: number;
  /** The REPL entry that is stepped through in place of `source`. */
  entry?: string;
  activity: "idle" | "running" | "moving";
  /** Whether the session holds a run of `source`. An edit clears it. */
  loaded: boolean;
  /** How the last Run or load ended, until the user steps away from there. */
  outcome?: Result["status"];
  snapshot?: Snapshot;
  /** What changes are marked against: the step before `snapshot`, or where Step over came from. */
  previous?: Snapshot;
  /** What the busy program has drawn so far. The next snapshot takes its place. */
  liveCanvas?: Canvas;
  diagram?: Switches;
  /** The index of the frame that the user has picked at this step. */
  frame?: number;
  /** The size of the snapshot's step. */
  granularity: Granularity;
  breakpoints: readonly Breakpoint[];
  playing: boolean;
  /** In steps a second. */
  speed: number;
  /** The number of the last step, once known. */
  lastStep?: number;
  /** The highest step seen so far. */
  furthestStep: number;
  output: Output;
  error?: PythonError;
  /** Set while the program waits in `input()`. */
  prompt?: string;
  /** A fault outside the user's program, such as a failed download. */
  problem?: string;
  /** If the problem is a fault in the engine, the run that met it. */
  crash?: Replay;
}

/** The part of the state that a new run clears. */
export const NO_RUN = {
  shownSource: undefined,
  loaded: false,
  outcome: undefined,
  snapshot: undefined,
  previous: undefined,
  liveCanvas: undefined,
  frame: undefined,
  lastStep: undefined,
  furthestStep: 0,
  output: NO_OUTPUT,
  error: undefined,
  problem: undefined,
  crash: undefined,
  entry: undefined,
} satisfies Partial<State>;

/** Whether Run has just reached the end. Stepping forward then starts from the top. */
export function ranToEnd({ outcome }: State): boolean {
  return outcome === "ok" || outcome === "error";
}

export function selectedFrame({ snapshot, frame }: State): Frame | undefined {
  return snapshot?.frames.at(frame ?? -1);
}

/** Whether the program waits in the turtle's `done()` for keys, clicks or timers. */
export function awaitsViewer({ activity, liveCanvas }: State): boolean {
  return activity !== "idle" && liveCanvas?.window?.canClose === true;
}

export function canSeek({ activity, prompt }: State): boolean {
  return activity !== "running" && prompt === undefined;
}

export function canStepForward(state: State): boolean {
  if (!canSeek(state)) return false;
  return !state.loaded || ranToEnd(state) || state.snapshot?.event !== "end";
}

export function canStepBack(state: State): boolean {
  return canSeek(state) && state.loaded && state.snapshot?.step !== 0;
}
