import type { ComponentType, VNode } from "preact";
import { useState } from "preact/hooks";
import type { SourceFile } from "../editor/pointing.ts";
import type { Span } from "../engine/index.ts";
import type { Controller } from "../state/controller.ts";
import type { State } from "../state/state.ts";

export interface PanelProps {
  controller: Controller;
  state: State;
  shown: SourceFile;
  /** Highlights a span of the source on show, or with none clears that. */
  onPoint: (span?: Span) => void;
}

const TITLES = {
  Why: "Why?",
  CallTree: "Call tree",
  TraceTable: "Trace table",
  Hood: "Under the hood",
};

type Name = keyof typeof TITLES;

/** A drawer of panels. Their code is fetched when it is first opened. */
export function Inspector(props: PanelProps): VNode {
  const [open, setOpen] = useState<Name>();
  const [panels, setPanels] = useState<Record<Name, ComponentType<PanelProps>>>();
  const toggle = (name: Name): void => {
    props.onPoint();
    setOpen(name === open ? undefined : name);
    import("./panels/index.ts").then(setPanels, () => {
      setOpen(undefined);
      props.controller.report("That panel did not download. Check the connection and reload.");
    });
  };
  const Panel = open && panels?.[open];
  return (
    <div class="inspector" data-open={open !== undefined}>
      <div class="inspector-bar">
        {(Object.keys(TITLES) as Name[]).map((name) => (
          <button type="button" aria-expanded={name === open} onClick={() => toggle(name)}>
            {TITLES[name]}
          </button>
        ))}
      </div>
      {Panel && <Panel {...props} />}
    </div>
  );
}
