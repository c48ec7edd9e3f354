// Every .py file in ../examples is an example, titled by its name.
import welcome from "../examples/welcome.py?raw";
import type { Program } from "../files/program.ts";
import type { Link } from "../links/link.ts";

/** The programs of one lesson of the course. */
export interface ExampleGroup {
  id: string;
  title: string;
  examples: { title: string; link: Link }[];
}

export const WELCOME: Program = { source: welcome, files: {} };

const others = import.meta.glob<string>(["../examples/*.py", "!**/welcome.py"], {
  query: "?raw",
  import: "default",
});

export const EXAMPLES: { title: string; load: () => Promise<Program> }[] = [
  { title: "Welcome", load: () => Promise.resolve(WELCOME) },
  ...Object.entries(others).map(([path, load]) => ({
    title: path
      .replace(/^.*\/|\.py$/g, "")
      .replaceAll("_", " ")
      .replace(/^./, (first) => first.toUpperCase()),
    load: async () => ({ source: await load(), files: {} }),
  })),
];
