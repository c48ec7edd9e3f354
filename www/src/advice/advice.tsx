import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Note, Props } from "./note.tsx";

/** Explains an error, or offers to repair its cause. The words load with the first error. */
export function Advice(props: Props): VNode | null {
  const [loaded, setLoaded] = useState<{ Note: typeof Note }>();
  // If they do not load, the traceback stands alone.
  useEffect(() => void import("./note.tsx").then(setLoaded, () => undefined), []);
  return loaded ? <loaded.Note {...props} /> : null;
}
