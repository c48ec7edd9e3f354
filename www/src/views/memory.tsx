import { Fragment, type ComponentChildren, type VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Snapshot } from "../engine/index.ts";
import { formatCount } from "./format.ts";
import { FrameTable } from "./frame-table.tsx";

interface Props {
  snapshot?: Snapshot;
  previous?: Snapshot;
  /** Names of variables to leave out. */
  hidden?: readonly string[];
  /** Frames are given by their place in `snapshot.frames`. */
  selectedFrame?: number;
  onFrame?: (frame: number) => void;
  onVariable?: (frame: number, name: string) => void;
  /** Drawn beside the tables. */
  children?: ComponentChildren;
}

function Stack(props: Props & { snapshot: Snapshot }): VNode {
  const { snapshot, previous, hidden, selectedFrame, onFrame, onVariable } = props;
  const { frames, omittedFrames = 0, event } = snapshot;
  // With frames left out, a place in the list no longer names the same frame at both steps.
  const earlier = omittedFrames === (previous?.omittedFrames ?? 0) ? previous?.frames : undefined;
  return (
    <div class="stack">
      {frames.map((frame, depth) => {
        const active = depth === frames.length - 1 && event !== "end";
        return (
          <Fragment key={depth}>
            {depth === 1 && omittedFrames > 0 && (
              <p class="omitted">{formatCount(omittedFrames)} more frames are left out</p>
            )}
            <FrameTable
              frame={{
                ...frame,
                variables: frame.variables.filter(({ name }) => !hidden?.includes(name)),
              }}
              selected={depth === selectedFrame}
              onSelect={onFrame && (() => onFrame(depth))}
              onVariable={onVariable && ((name) => onVariable(depth, name))}
              before={earlier?.[depth]}
              active={active}
              returned={active && depth > 0 ? snapshot.returned : undefined}
            />
          </Fragment>
        );
      })}
    </div>
  );
}

/** Scrolls `scroller` alone. `scrollIntoView` would also move the page, or the slide, around it. */
function reveal(scroller: HTMLElement, target: HTMLElement): void {
  const margin = 16;
  const showsBottom = target.offsetTop + target.offsetHeight + margin - scroller.clientHeight;
  const showsTop = target.offsetTop - margin;
  const [least, most] = [Math.min(showsBottom, showsTop), Math.max(showsBottom, showsTop)];
  scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, least), most);
}

/** The program's memory at one step: a table for each frame, outermost first. */
export function Memory(props: Props): VNode {
  const { snapshot, children } = props;
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const active = scroller.current?.querySelector<HTMLElement>('[aria-current="true"]');
    if (scroller.current && active) reveal(scroller.current, active);
  }, [snapshot]);

  return (
    <div ref={scroller} class="memory" role="group" aria-label="Variables" tabIndex={0}>
      {snapshot?.frames.length ? (
        <>
          <Stack {...props} snapshot={snapshot} />
          {children}
        </>
      ) : (
        <div class="memory-empty">
          <svg viewBox="0 0 120 110" aria-hidden="true">
            <path
              class="glass"
              d="M22 100V56a38 38 0 0 1 76 0v44M10 100h100M33 58a28 28 0 0 1 12-24"
            />
            <circle class="glass" cx="60" cy="12" r="6" />
            <path
              class="sprout"
              d="M60 100V78m0 8c-12 0-17-7-17-15 11 0 17 6 17 15m0-8c0-11 7-18 19-18 0 11-7 18-19 18"
            />
          </svg>
          <p>
            <strong>Nothing lives here yet.</strong>
            Run the program or step through it. Each function call gets a table of its variables.
          </p>
        </div>
      )}
    </div>
  );
}
