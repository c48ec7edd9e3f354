// What differs between a page and Node: getting the engine, starting a Worker and signalling it.
import workerSource from "virtual:worker-source";
import wasmUrl from "../../../web/pkg/vivarium_web_bg.wasm?url";
import { node } from "./node.ts";
import type { Addressed, FromWorker, StopSignal, ToWorker } from "./protocol.ts";

export interface Thread {
  post(message: Addressed<ToWorker>): void;
  /** An idle Worker does not keep Node running. */
  setBusy(busy: boolean): void;
  terminate(): void;
}

/** The wasm file is in assets/, beside library/. */
export const libraryUrl = wasmUrl.replace(/assets\/[^/]*$/, "library/");

async function download(): Promise<WebAssembly.Module> {
  if (node) return WebAssembly.compile(node.getBuiltinModule("fs").readFileSync(new URL(wasmUrl)));
  const response = await fetch(wasmUrl);
  if (!response.ok) throw new Error(`Could not download ${wasmUrl} (${response.status}).`);
  // Streaming insists on the media type, which some static hosts get wrong.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

let downloaded: Promise<WebAssembly.Module> | undefined;
const compiled = new WeakMap<object, Promise<WebAssembly.Module>>();

/** Each engine is compiled once, however many sessions use it. A failed download is tried again. */
export function compile(wasm?: BufferSource | WebAssembly.Module): Promise<WebAssembly.Module> {
  if (!wasm) {
    return (downloaded ??= download().catch((error: unknown) => {
      downloaded = undefined;
      throw error;
    }));
  }
  if (wasm instanceof WebAssembly.Module) return Promise.resolve(wasm);
  const module = compiled.get(wasm) ?? WebAssembly.compile(wasm);
  compiled.set(wasm, module);
  return module;
}

let workerUrl: string | undefined;

export function startThread(
  receive: (message: Addressed<FromWorker>) => void,
  fail: (reason: string) => void,
): Thread {
  if (node) {
    const { Worker } = node.getBuiltinModule("worker_threads");
    const worker = new Worker(workerSource, { eval: true, execArgv: [] });
    worker.on("message", receive);
    worker.on<Error>("error", ({ message }) => fail(message));
    return {
      post: (message) => worker.postMessage(message),
      setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  }
  // A blob has the page's origin, wherever this module came from, and needs no request.
  workerUrl ??= URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  const worker = new Worker(workerUrl, { name: "Vivarium" });
  worker.onmessage = ({ data }: MessageEvent<Addressed<FromWorker>>) => receive(data);
  worker.onerror = ({ message }) =>
    fail(message || "The Worker did not start. The page must allow blob: Workers.");
  return {
    post: (message) => worker.postMessage(message),
    setBusy: () => undefined,
    terminate: () => worker.terminate(),
  };
}

export function newStopSignal(): StopSignal {
  return node ? new Int32Array(new SharedArrayBuffer(4)) : URL.createObjectURL(new Blob(["go"]));
}

export function raiseStopSignal(signal: StopSignal): void {
  if (typeof signal === "string") URL.revokeObjectURL(signal);
  else Atomics.store(signal, 0, 1);
}
