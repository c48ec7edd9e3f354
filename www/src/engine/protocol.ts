// The messages between a session and its Worker.
import type { Canvas, Files, Recording, Rules, Stream } from "./types.ts";
import type { Calls } from "./worker/interpreter.ts";

export interface Setup {
  wasm: WebAssembly.Module;
  libraryUrl: string;
  chunks: Record<string, Uint8Array>;
  files: Files;
  seed?: number;
  memoryLimitMb?: number;
  rules: Rules;
  /** Whether anyone watches the canvas. */
  hasViewer: boolean;
  /** Bytes for the checkpoints of all the Worker's sessions. */
  budget: number;
}

/** Reaches a Worker that is too busy for messages: a blob URL to revoke, or a flag to set. */
export type StopSignal = string | Int32Array;

export type Request = {
  [Method in keyof Calls]: { method: Method; args: Parameters<Calls[Method]> };
}[keyof Calls];

/** A Worker may serve several sessions, so each message names its own. */
export type Addressed<Message> = [session: number, message: Message];

export type ToWorker =
  | { kind: "start"; setup: Setup }
  | { kind: "call"; request: Request; signal: StopSignal }
  | { kind: "answer"; question: number; line: string | null }
  | { kind: "shown"; length: number }
  | { kind: "peek" }
  | { kind: "event"; event: string }
  | { kind: "hurry" }
  | { kind: "stop" }
  | { kind: "close" };

export interface Piece {
  stream: Stream;
  text: string;
}

export type FromWorker =
  | { kind: "output"; pieces: Piece[] }
  | { kind: "ask"; question: number; prompt: string }
  | { kind: "canvas"; canvas: Canvas }
  | { kind: "stopping" }
  | { kind: "closed" }
  /** `holding` is set if the program has kept the Worker from its messages for a while. */
  | { kind: "recorded"; recording: Recording; holding?: boolean }
  | { kind: "done"; value: unknown }
  | { kind: "failed"; name: string; message: string };
