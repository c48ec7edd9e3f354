// What differs between a browser's Worker and Node's.
import { node } from "../node.ts";
import type { Addressed, FromWorker, StopSignal, ToWorker } from "../protocol.ts";

const port = node?.getBuiltinModule("worker_threads").parentPort;

export function post(message: Addressed<FromWorker>): void {
  if (port) port.postMessage(message);
  else postMessage(message);
}

export function listen(receive: (message: Addressed<ToWorker>) => void): void {
  if (port) port.on("message", receive);
  else addEventListener("message", ({ data }: MessageEvent<Addressed<ToWorker>>) => receive(data));
}

/** Lets waiting messages in. A timer would add milliseconds. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    if (node) return node.getBuiltinModule("timers").setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Blocks until the file has arrived. Throws if it does not. */
export function readNow(url: string): Uint8Array {
  if (node) return node.getBuiltinModule("fs").readFileSync(new URL(url));
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`the server answered ${request.status}`);
  // A network's sign-in page, or a host's page for missing files.
  if (request.getResponseHeader("Content-Type")?.startsWith("text/html")) {
    throw new Error("the server sent a web page in its place");
  }
  return new Uint8Array(request.response as ArrayBuffer);
}

export async function readSoon(url: string): Promise<Uint8Array> {
  if (node) return readNow(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

function canRead(url: string): boolean {
  try {
    readNow(url);
    return true;
  } catch {
    return false;
  }
}

let readsBlobs: boolean | undefined;

export function isRaised(signal: StopSignal): boolean {
  if (typeof signal !== "string") return Atomics.load(signal, 0) !== 0;
  // A page's policy may forbid requests for blobs, which must not look like Stop.
  readsBlobs ??= canRead(URL.createObjectURL(new Blob(["go"])));
  return readsBlobs && !canRead(signal);
}
