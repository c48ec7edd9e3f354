import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Granularity } from "../engine/index.ts";
import type { Controller } from "../state/controller.ts";
import { SPEEDS } from "../state/playback.ts";
import { canSeek, canStepBack, canStepForward, NO_RUN, type State } from "../state/state.ts";
import { Button, type Icon } from "./button.tsx";
import { formatCount } from "./format.ts";
import { ACTIONS, SHORTCUTS, type Action } from "./shortcuts.ts";

interface Props {
  state: State;
  controller: Controller;
}

/** The slider's length while the run's is unknown. It keeps ahead of the furthest step. */
function provisionalLength(furthestStep: number): number {
  return Math.max(32, 2 ** Math.ceil(Math.log2(furthestStep + 2)));
}

function Timeline({ state, controller }: Props): VNode {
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
          controller.seek(target === length ? Infinity : target);
        }}
      />
      {/* The status line alone would be silent when two steps in a row read the same. */}
      <span class="timeline-count" aria-live="polite">
        {label}
      </span>
    </div>
  );
}

const SIZES: Record<Granularity, string> = {
  line: "By line",
  expression: "By expression",
  instruction: "By instruction",
};

function Choices({ state, controller }: Props): VNode {
  // The choice stays as the user made it until the engine has caught up.
  const [wanted, setWanted] = useState<Granularity>();
  if (wanted && state.activity === "idle") setWanted(undefined);
  return (
    <>
      {state.playing && (
        <select
          aria-label="Speed"
          value={state.speed}
          onChange={({ currentTarget }) => controller.store.update({ speed: +currentTarget.value })}
        >
          {SPEEDS.map((speed) => (
            <option value={speed}>{speed}/s</option>
          ))}
        </select>
      )}
      <select
        aria-label="Size of each move"
        value={wanted ?? state.granularity}
        onChange={({ currentTarget }) => {
          const size = currentTarget.value as Granularity;
          controller.setGranularity(size);
          setWanted(size);
        }}
      >
        {Object.entries(SIZES).map(([size, label]) => (
          <option value={size}>{label}</option>
        ))}
      </select>
    </>
  );
}

/** The controls that run the program and move through its steps. */
export function Transport({ state, controller, compact }: Props & { compact?: boolean }): VNode {
  const { activity, playing, loaded, snapshot } = state;
  const [back, forward] = [canStepBack(state), canStepForward(state)];
  const control = (action: Action, label: string, icon: Icon, enabled: boolean): VNode => (
    <Button
      label={label}
      icon={icon}
      iconOnly={!["run", "stop", "stepBack", "stepForward"].includes(action)}
      shortcut={SHORTCUTS[action]}
      enabled={enabled}
      onPress={() => ACTIONS[action](controller)}
    />
  );
  const inCall = loaded && (snapshot?.frames.length ?? 0) > 1;
  const breakpoints = state.breakpoints.length > 0 && (
    <>
      {control("previousBreakpoint", "Previous breakpoint", "backward", back)}
      {control("nextBreakpoint", "Next breakpoint", "onward", forward)}
    </>
  );
  return (
    <div class="transport" data-activity={activity}>
      <div class="transport-group">
        {control("run", "Run", "run", activity !== "running")}
        {control("stop", "Stop", "stop", activity !== "idle" || playing)}
      </div>
      <div class="transport-group transport-steps">
        {control("start", "Go to start", "first", back)}
        {control("stepBack", "Step back", "back", back)}
        {control("stepForward", "Step forward", "forward", forward)}
        {control(
          "end",
          "Go to end",
          "last",
          canSeek(state) && !(loaded && snapshot?.event === "end"),
        )}
      </div>
      {compact ? (
        breakpoints && <div class="transport-group">{breakpoints}</div>
      ) : (
        <div class="transport-group transport-more">
          {control("over", "Step over", "over", forward)}
          {control("out", "Step out", "out", forward && inCall)}
          {playing
            ? control("play", "Pause", "pause", true)
            : control("play", "Play", "play", forward)}
          {breakpoints}
          <Choices state={state} controller={controller} />
        </div>
      )}
      <Timeline state={state} controller={controller} />
    </div>
  );
}
