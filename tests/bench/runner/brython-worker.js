self.importScripts("/brython/brython.js", "/brython/brython_stdlib.js");

const CAPTURE_OUTPUT = `
import sys
from browser import self as worker

class Output:
    def write(self, text):
        worker.writeOutput(text)
    def flush(self):
        pass

sys.stdout = Output()
`;

import("./serve-runs.js").then(({ serveRuns, write }) => {
  const { __BRYTHON__: brython } = self;
  self.writeOutput = write;
  brython.runPythonSource(CAPTURE_OUTPUT);
  serveRuns((source) => brython.runPythonSource(source, "__main__"));
});
