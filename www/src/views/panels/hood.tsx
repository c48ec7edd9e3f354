import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { PanelProps } from "../inspector.tsx";
import { Listing } from "../listing.tsx";
import { useOutline } from "./use-query.ts";

const STAGES = { tokens: "Tokens", tree: "Syntax tree", scopes: "Scopes", bytecode: "Bytecode" };

type Stage = keyof typeof STAGES;

/** What each stage of the compiler makes of main.py. */
export function Hood({ controller, state, onPoint }: PanelProps): VNode {
  const [stage, setStage] = useState<Stage>("tokens");
  const [chosen, setChosen] = useState<number>();
  const outline = useOutline(controller, state.source);
  const choose = (name: Stage): void => {
    setStage(name);
    setChosen(undefined);
  };
  return (
    <div class="drawer">
      <div class="chips">
        {(Object.keys(STAGES) as Stage[]).map((name) => (
          <button type="button" aria-pressed={name === stage} onClick={() => choose(name)}>
            {STAGES[name]}
          </button>
        ))}
      </div>
      {outline?.error && <p class="panel-note">The compiler stops at {outline.error}</p>}
      {outline && (
        <Listing
          key={stage}
          label={STAGES[stage]}
          {...outline[stage]}
          current={chosen}
          onChoose={setChosen}
          onPoint={outline.source === state.source ? onPoint : undefined}
        />
      )}
    </div>
  );
}
