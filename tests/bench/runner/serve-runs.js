// A peer's side of its Worker.

let stdout = "";

export function write(text) {
  stdout += text;
}

/** Says that the peer is ready. Then runs each source that is sent, and replies with what it wrote. */
export function serveRuns(run, heapBytes) {
  self.onmessage = async ({ data: source }) => {
    stdout = "";
    try {
      await run(source);
      self.postMessage({ stdout, heapBytes: heapBytes?.() });
    } catch (error) {
      self.postMessage({ stdout, error: String(error) });
    }
  };
  self.postMessage("ready");
}
