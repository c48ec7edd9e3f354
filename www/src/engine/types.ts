// The public types. Those that describe the interpreter's state are generated from Rust.
import type * as engine from "../../../web/pkg/vivarium_web.js";
import type { Canvas, CanvasEvent } from "./canvas.ts";

export type * from "./canvas.ts";
export type {
  Attempt,
  Binding,
  Call,
  Instruction,
  Listing,
  Lock,
  Outline,
  Reduction,
  Row,
  Sample,
  Entry,
  Expansion,
  Frame,
  Granularity,
  HeapObject,
  PythonError,
  Rules,
  Span,
  Thread,
  Threads,
  Turn,
  Value,
  Variable,
} from "../../../web/pkg/vivarium_web.js";

export type Stream = "stdout" | "stderr";
export type Files = Record<string, string | Uint8Array>;

/** Long output keeps its end. The omitted lengths are in UTF-16 units. */
export interface Output {
  stdout: string;
  stderr: string;
  stdoutOmitted?: number;
  stderrOmitted?: number;
}

export type Result = engine.Ending & Output;

export interface Snapshot extends engine.View, Output {
  step: number;
  /** The number of the last step, once it is known. */
  steps?: number;
  error?: engine.PythonError;
  /** At the end of a loaded REPL entry, the repr of its final expression. */
  entryValue?: string;
  /** Present once the program has opened a turtle window or shown a picture. */
  canvas?: Canvas;
}

export interface SessionOptions {
  /** Placed beside main.py at the start of each run. */
  files?: Files;
  /** Fixes the random numbers. Without it, each run gets a seed of its own. */
  seed?: number;
  /** The megabytes that a program may use before `MemoryError`: from 16 to 1024, and 512 by default. */
  memoryLimitMb?: number;
  /** Changes rules of the language, for the user's files and REPL entries. */
  rules?: engine.Rules;
  onOutput?: (text: string, stream: Stream) => void;
  /** Gives a line. Null, or no function at all, is the end of input. */
  onInput?: (prompt: string) => string | null | Promise<string | null>;
  /** Gets the canvas while it is drawn. Without it, nothing is animated and no event is awaited. */
  onCanvas?: (canvas: Canvas) => void;
  /** Supplies the engine, so that it is not downloaded. */
  engine?: InlineEngine;
  /** Runs in one of a few Workers that such sessions share, along with one checkpoint budget. */
  shared?: boolean;
  /** Another session's program has cost this one its run. The recording can repeat it. */
  onLost?: (recording: Recording) => void;
}

export interface InlineEngine {
  wasm: BufferSource | WebAssembly.Module;
  /** Files of the library folder, by name. */
  chunks?: Record<string, Uint8Array>;
}

/** All that a run took from outside. With the same files, it fixes the run. */
export interface Recording {
  seed?: number;
  /** The answers to `input()`, in order. Null is the end of input. */
  inputs: (string | null)[];
  /** Runs of equal clock readings: how many, and their time in microseconds since 1970. */
  clock: [count: number, time: number][];
  /** Set if the clock changed more often than `clock` holds. */
  clockIsCut?: boolean;
  /** How often the turtle window has waited, and the events that ended some of those waits. */
  canvas?: { waits: number; events: [wait: number, event: string][] };
}

export interface RunOptions {
  /** Stops the call after this long. */
  timeoutMs?: number;
}

export interface EvalOptions extends RunOptions {
  /** In mid-run, an index into the snapshot's `frames`. The innermost by default. */
  frame?: number;
  /** Works on a throwaway copy at the end of a run too. */
  trial?: boolean;
}

export interface LoadOptions {
  granularity?: engine.Granularity;
  /** Loads a REPL entry, which runs in the current globals. */
  entry?: boolean;
  /** Repeats a recorded run. Past the recording's end, the run asks and reads the clock as usual. */
  replay?: Recording;
}

export interface Breakpoint {
  file: string;
  line: number;
}

export type Search =
  | { to: "over" | "out" | "breakpoint"; breakpoints?: readonly Breakpoint[]; backwards?: boolean }
  /** `frame` is an index into the snapshot's `frames`. The innermost by default. */
  | { to: "change"; name: string; frame?: number }
  /** The offset counts UTF-16 units from the start of the stream. */
  | { to: "output"; offset: number; stream?: Stream }
  | { to: "error" };

export interface CallLog {
  calls: engine.Call[];
  /** How many earlier calls are left out. */
  omitted: number;
}

export interface Usage {
  /** The engine's own memory, up to the end of its heap. */
  memoryBytes: number;
  checkpointBytes: number;
  /** At any time in the session. */
  mostCheckpointBytes: number;
}

export type Explanation = Result & { attempts: engine.Attempt[] };

/** Calls queue. A Python error is a `Result`, never a rejection. */
export interface Session {
  /** Runs a fresh main.py at full speed. */
  run(source: string, options?: RunOptions): Promise<Result>;
  /** Runs one REPL entry in the current globals, or in mid-run on a throwaway copy. */
  eval(source: string, options?: EvalOptions): Promise<Result>;
  /** Starts a fresh main.py, and pauses at step 0. */
  load(source: string, options?: LoadOptions): Promise<Result>;
  /** A negative count goes back. */
  step(count?: number): Promise<Snapshot>;
  /** The step is clamped, so `Infinity` is the end. */
  seek(step: number): Promise<Snapshot>;
  /** Moves to a step that is found by what happens there. */
  search(search: Search): Promise<Snapshot>;
  inspect(): Promise<Snapshot>;
  /** Describes the step before the present one, without moving. Step 0 has none. */
  previous(): Promise<Snapshot | undefined>;
  /** The latest calls of the user's functions up to a step, by default the present one. */
  calls(lastStep?: number): Promise<CallLog>;
  /** A frame's variables at each of its latest lines. The innermost frame by default. */
  samples(frame?: number): Promise<engine.Sample[]>;
  /** Evaluates on a throwaway copy, and tells how a name, an attribute or an operator was looked up. */
  explain(source: string, options?: Omit<EvalOptions, "trial">): Promise<Explanation>;
  /** The tokens, syntax tree, scopes and bytecode of a source. */
  outline(source: string): Promise<engine.Outline>;
  setGranularity(granularity: engine.Granularity): Promise<Snapshot>;
  /** More entries of an object in the current snapshot. */
  expand(ref: string, start?: number, count?: number): Promise<engine.Expansion>;
  /** The virtual files now. Those that are not UTF-8 come as bytes. */
  files(): Promise<Files>;
  /** Replaces the files that later runs start with, and that later REPL entries see. */
  setFiles(files: Files): Promise<void>;
  /** What the last program has taken from outside so far. With `now`, it does not queue. */
  recording(options?: { now?: boolean }): Promise<Recording>;
  /** The library files that the session has needed so far, as `engine.chunks` takes them. */
  libraryFiles(): Promise<Record<string, Uint8Array>>;
  usage(): Promise<Usage>;
  /** Gives the turtle window a key or a click. It does not queue behind the calls. */
  send(event: CanvasEvent): void;
  /** Finishes the pending call's drawing without animation. */
  hurry(): void;
  /** Makes the pending call resolve where it has got to. */
  stop(): void;
  close(): void;
}
