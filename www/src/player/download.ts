// Writes one HTML file that plays a program with no network.
import scriptUrl from "virtual:standalone-url";
import wasmUrl from "../../../web/pkg/vivarium_web_bg.wasm?url";
import { createSession } from "../engine/index.ts";
import { libraryUrl } from "../engine/platform.ts";
import { writeRules } from "../lab/text.ts";
import { attributes, escapeText, playerMarkup, type Embedding } from "./snippet.ts";
import { toBase64 } from "./text.ts";

const TRIAL_MS = 3000;
const LICENCES = [
  "../licenses/vivarium.txt",
  "LICENSE.txt",
  "../licenses/javascript.md",
  "../licenses/atkinson-hyperlegible-next.txt",
  "../licenses/atkinson-hyperlegible-mono.txt",
];
const POLICY =
  "default-src 'none'; script-src data: 'wasm-unsafe-eval'; style-src 'unsafe-inline'; font-src data:; img-src blob:; worker-src blob:; connect-src blob:";
const STYLE = `:root { color-scheme: light dark; font-family: system-ui, sans-serif }
body { margin: 1rem }
h1 { margin: 0 0 0.5rem; font-size: 1.25rem }
vivarium-player { height: calc(100dvh - 6.5rem); min-height: 24rem }
details { margin-top: 0.5rem; font-size: 0.8rem }
pre { white-space: pre-wrap }`;

/** Runs in the session of the trial. It imports what the trial may not have reached. */
const IMPORT_ALL = `
for statement in open("imports").read().splitlines():
    try:
        exec(statement, {})
    except BaseException:
        pass

# A traceback quotes a module's source, which is apart from its compiled code.
import sys
for module in list(sys.modules.values()):
    if getattr(module, "__file__", None):
        open(module.__file__, "rb").read()
`;

function importsIn({ source, files = {} }: Embedding): string[] {
  const texts = Object.entries(files).flatMap(([name, content]) => {
    if (!name.endsWith(".py")) return [];
    return typeof content === "string" ? content : new TextDecoder().decode(content);
  });
  const pattern = /\b(?:from +([\w.]+) +)?import +(\([^)]*|[^\n#;]*)/g;
  return [...[source, ...texts].join("\n").matchAll(pattern)].flatMap(([, from, names = ""]) =>
    names.split(",").map((item) => {
      const name = /[\w.]+|\*/.exec(item)?.[0] ?? "";
      return from ? `from ${from} import ${name}` : `import ${name}`;
    }),
  );
}

/** The library files that a trial run reads, and those of every module that the program names. */
async function libraryFor(embedding: Embedding): Promise<Record<string, Uint8Array>> {
  const { source, files, seed, rules, inputs = [] } = embedding;
  const lines = inputs.values();
  const session = await createSession({
    files,
    seed,
    rules,
    onInput: () => lines.next().value ?? null,
  });
  try {
    await session.run(source, { timeoutMs: TRIAL_MS });
    const read = await session.libraryFiles();
    const imports = [...importsIn(embedding), ...(writeRules(rules) ? ["import _rules"] : [])];
    await session.setFiles({ imports: imports.join("\n") });
    await session.run(IMPORT_ALL);
    return { ...read, ...(await session.libraryFiles()) };
  } finally {
    session.close();
  }
}

async function fetched(url: string | URL): Promise<Blob> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Could not download ${String(url)} (${response.status}).`);
  return response.blob();
}

async function base64Of(stream: ReadableStream): Promise<string> {
  return toBase64(new Uint8Array(await new Response(stream).arrayBuffer()));
}

async function packed(label: Record<string, string | true>, content: Blob): Promise<string> {
  const text = await base64Of(content.stream().pipeThrough(new CompressionStream("gzip")));
  return `<script${attributes({ type: "application/gzip", ...label })}>${text}</script>`;
}

export async function standalonePage(embedding: Embedding): Promise<string> {
  const [library, wasm, script, licences] = await Promise.all([
    libraryFor(embedding),
    fetched(wasmUrl),
    fetched(scriptUrl),
    Promise.all(LICENCES.map(async (path) => (await fetched(new URL(path, libraryUrl))).text())),
  ]);
  const chunks = Object.entries(library).map(([name, bytes]) =>
    packed({ "data-chunk": name }, new Blob([bytes.slice()])),
  );
  const data = await Promise.all([packed({ "data-wasm": true }, wasm), ...chunks]);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>A Python program in Vivarium</title>
<style>${STYLE}</style>
<main>
<h1>Vivarium</h1>
${playerMarkup(embedding)}
<details><summary>Licences</summary><pre>${escapeText(licences.join("\n\n"))}</pre></details>
</main>
${data.join("\n")}
<script src="data:text/javascript;charset=utf-8;base64,${await base64Of(script.stream())}"></script>
</html>
`;
}
