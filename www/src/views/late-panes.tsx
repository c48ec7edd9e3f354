// The panes of threads and drawings. Their code is fetched when a program first needs one.
import type { ComponentType, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Controller } from "../state/controller.ts";
import type { State } from "../state/state.ts";

export interface LatePaneProps {
  controller: Controller;
  state: State;
  hidden?: readonly string[];
  /** Shown at the far end of the title bar. */
  aside?: VNode;
}

const LOADERS = {
  canvas: async () => (await import("../canvas/pane.tsx")).CanvasPane,
  threads: async () => (await import("../threads/pane.tsx")).ThreadsPane,
};

/** Once a program has needed the pane, it stays for that program's other steps and runs. */
export function LatePane({
  kind,
  ...props
}: LatePaneProps & { kind: keyof typeof LOADERS }): VNode | null {
  const { snapshot, liveCanvas, source, shownSource = source } = props.state;
  const neededBy = useRef<string | undefined>(undefined);
  if (snapshot?.[kind] ?? (kind === "canvas" && liveCanvas)) neededBy.current = shownSource;
  else if (snapshot?.event === "end") neededBy.current = undefined;
  else if (neededBy.current !== undefined && neededBy.current !== shownSource) {
    // An edited program that is starting will most likely need it again.
    neededBy.current = props.state.activity === "idle" ? undefined : shownSource;
  }
  const isNeeded = neededBy.current !== undefined;
  const [View, setView] = useState<ComponentType<LatePaneProps>>();
  useEffect(() => {
    if (!isNeeded) return;
    LOADERS[kind]().then(
      (loaded) => setView(() => loaded),
      () =>
        props.controller.report(
          `The ${kind} view did not download. Check the connection and reload.`,
        ),
    );
  }, [isNeeded]);
  return isNeeded && View ? <View {...props} /> : null;
}
