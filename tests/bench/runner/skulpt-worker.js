self.importScripts("/skulpt/skulpt.min.js", "/skulpt/skulpt-stdlib.js");

import("./serve-runs.js").then(({ serveRuns, write }) => {
  const { Sk } = self;
  Sk.configure({ output: write, __future__: Sk.python3 });
  serveRuns((source) =>
    Sk.misceval.asyncToPromise(() => Sk.importMainWithBody("main", false, source, true)),
  );
});
