import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Controller } from "../state/controller.ts";
import { canSeek, canStepBack, canStepForward, NO_RUN, type State } from "../state/state.ts";
import { Button } from "./button.tsx";
import { formatCount } from "./format.ts";
import { SHORTCUTS } from "./shortcuts.ts";

interface Props {
  state: State;
  actions: Pick<Controller, "run" | "stop" | "stepBack" | "stepForward" | "seek">;
}

/** The slider's length while the run's is unknown. It keeps ahead of the furthest step. */
function provisionalLength(furthestStep: number): number {
  return Math.max(32, 2 ** Math.ceil(Math.log2(furthestStep + 2)));
}

function Timeline({ state, actions }: Props): VNode {
  const { snapshot, lastStep, furthestStep } = state.loaded ? state : NO_RUN;
  const length = lastStep ?? provisionalLength(furthestStep);

  // The thumb stays where the user put it until the engine has caught up.
  const [wanted, setWanted] = useState<number>();
  if (wanted !== undefined && state.activity !== "moving") setWanted(undefined);
  const step = Math.min(wanted ?? snapshot?.step ?? 0, length);

  const total = lastStep === undefined ? "" : ` of ${formatCount(lastStep)}`;
  const label = snapshot ? `Step ${formatCount(snapshot.step)}${total}` : "No steps yet";
  return (
    <div class="timeline" data-open-ended={lastStep === undefined ? "" : undefined}>
      <input
        type="range"
        aria-label="Step"
        aria-valuetext={label}
        aria-disabled={!canSeek(state)}
        min={0}
        max={length}
        value={step}
        style={{ "--progress": length === 0 ? 1 : step / length }}
        onInput={({ currentTarget }) => {
          const target = currentTarget.valueAsNumber;
          setWanted(target);
          actions.seek(target === length ? Infinity : target);
        }}
      />
      <span class="timeline-count" aria-hidden="true">
        {label}
      </span>
    </div>
  );
}

/** The controls that run the program and move through its steps. */
export function Transport({ state, actions }: Props): VNode {
  const atEnd = state.loaded && state.snapshot?.event === "end";
  return (
    <div class="transport" data-activity={state.activity}>
      <div class="transport-group">
        <Button
          label="Run"
          icon="run"
          shortcut={SHORTCUTS.run}
          enabled={state.activity !== "running"}
          onPress={() => actions.run()}
        />
        <Button
          label="Stop"
          icon="stop"
          shortcut={SHORTCUTS.stop}
          enabled={state.activity !== "idle"}
          onPress={() => actions.stop()}
        />
      </div>
      <div class="transport-group transport-steps">
        <Button
          label="Go to start"
          icon="first"
          iconOnly
          enabled={canStepBack(state)}
          onPress={() => actions.seek(0)}
        />
        <Button
          label="Step back"
          icon="back"
          shortcut={SHORTCUTS.stepBack}
          enabled={canStepBack(state)}
          onPress={() => actions.stepBack()}
        />
        <Button
          label="Step forward"
          icon="forward"
          shortcut={SHORTCUTS.stepForward}
          enabled={canStepForward(state)}
          onPress={() => actions.stepForward()}
        />
        <Button
          label="Go to end"
          icon="last"
          iconOnly
          enabled={canSeek(state) && !atEnd}
          onPress={() => actions.seek(Infinity)}
        />
      </div>
      <Timeline state={state} actions={actions} />
    </div>
  );
}
