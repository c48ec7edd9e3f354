import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../views/button.tsx";
import { useStore } from "../views/use-store.ts";
import { Workbench } from "../views/workbench.tsx";
import type { Markup } from "./markup.ts";
import type { Playback } from "./playback.ts";

/** Room is kept for these panes from the start, so that the page does not move when one appears. */
const IMPORTS_FOR = {
  canvas: /^\s*(import|from) .*\b(turtle|picture)\b/m,
  threads: /^\s*(import|from) .*\b(threading|concurrent)\b/m,
};

interface Props {
  markup: Markup;
  playback: Playback;
  /** Moves to the next or the previous chosen step. */
  onWalk: (direction: 1 | -1) => void;
}

/** A copy of the author's own nodes, which the page's styles cannot reach. */
function Caption({ element, shown }: { element: Element; shown: boolean }): VNode {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current!.replaceChildren(...element.cloneNode(true).childNodes));
  return <div ref={box} class="caption" data-shown={shown} />;
}

function Captions({ markup, playback, onWalk }: Props): VNode {
  const { snapshot, source } = useStore(playback.controller.store);
  const offsetOf = (place: Markup["start"]): number => {
    const step = playback.stepOf(place);
    if (!snapshot || step === undefined) return NaN;
    return snapshot.event === "end" && step > snapshot.step ? 0 : step - snapshot.step;
  };
  const offsets = markup.chosen?.map(offsetOf) ?? [];
  // Captions tell of the author's program, not of an edited one.
  const shown = markup.captions.findIndex(
    ({ place }) => source === markup.program.source && offsetOf(place) === 0,
  );
  return (
    <div class="captions">
      <div class="captions-text" aria-live="polite">
        {markup.captions.map(({ element }, index) => (
          <Caption key={index} element={element} shown={index === shown} />
        ))}
      </div>
      <Button
        label="Previous caption"
        icon="back"
        iconOnly
        enabled={offsets.some((offset) => offset < 0)}
        onPress={() => onWalk(-1)}
      />
      <Button
        label="Next caption"
        icon="forward"
        iconOnly
        enabled={offsets.some((offset) => offset > 0)}
        onPress={() => onWalk(1)}
      />
    </div>
  );
}

export function PlayerView(props: Props): VNode {
  const { program, panels, theme, textSize, hidden, editable, captions } = props.markup;
  const lines = program.source.split("\n");
  const columns = lines.reduce((most, { length }) => Math.max(most, length), 0);
  const latePanes = panels.filter((name) => name === "canvas" || name === "threads");
  const isTall = latePanes.some((name) => IMPORTS_FOR[name].test(program.source));
  return (
    <div
      class="player"
      data-theme={theme}
      data-layout={props.markup.layout}
      data-panels={panels.join(" ")}
      data-tall={isTall}
      data-editable={editable}
      style={{ "--lines": lines.length, "--columns": columns, fontSize: textSize }}
    >
      <Workbench
        controller={props.playback.controller}
        compact
        readOnly={!editable}
        hidden={hidden}
        tablesOnly={!panels.includes("diagram")}
        diagramTools={false}
        latePanes={latePanes}
        slots={{ belowPanes: captions.length > 0 ? <Captions {...props} /> : undefined }}
      />
    </div>
  );
}

export function Mistake({ message }: { message: string }): VNode {
  return (
    <div class="player problem">
      <p role="alert">This Vivarium player has a mistake in its markup. {message}</p>
    </div>
  );
}
