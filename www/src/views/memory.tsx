import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { savePicture } from "../diagram/export.tsx";
import { EM, ems, type Rect } from "../diagram/metrics.ts";
import { drawArrows, drawBox } from "../diagram/picture.tsx";
import { composeScene, MARGIN, type Scene } from "../diagram/scene.ts";
import type { Switches } from "../diagram/switches.ts";
import { Tools } from "../diagram/tools.tsx";
import { useOpened, type Expand } from "../diagram/use-opened.ts";
import { describe } from "../diagram/words.ts";
import type { Snapshot } from "../engine/index.ts";
import { FrameTable } from "./frame-table.tsx";

interface Props {
  snapshot?: Snapshot;
  /** The step before. What differs from it is marked. */
  previous?: Snapshot;
  /** Names of variables to leave out, with whatever only they lead to. */
  hidden?: readonly string[];
  /** Draws no objects. The tables give their summaries instead. */
  tablesOnly?: boolean;
  switches?: Switches;
  /** Without it, there is no tool bar. */
  onSwitches?: (switches: Switches) => void;
  expand?: Expand;
  /** Frames are given by their place in `snapshot.frames`. */
  selectedFrame?: number;
  onFrame?: (frame: number) => void;
  onVariable?: (frame: number, name: string) => void;
}

/** The width to lay out for while the view is hidden. */
const USUAL_WIDTH = 640;
/** After a longer jump, the old places mean nothing to the eye. */
const LONGEST_FOLLOWED_JUMP = 50;
const MOST_ANIMATED_BOXES = 100;

/** The width inside an element, in the diagram's units. A slide's scaling does not affect it. */
function useWidth(element: { current: HTMLElement | null }): number {
  const [width, setWidth] = useState(USUAL_WIDTH);
  useLayoutEffect(() => {
    const scroller = element.current!;
    const measure = (): void => {
      // The outer width, because a scroll bar that comes and goes must not change the layout.
      const style = getComputedStyle(scroller);
      const inner = scroller.offsetWidth / parseFloat(style.fontSize) - 2.5;
      // Where height is short, a wide layout that shrinks is better than a tall one.
      const stretch = style.getPropertyValue("--diagram-height") ? 1.5 : 1;
      if (inner > 0) setWidth(Math.floor(inner * stretch) * EM);
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(scroller);
    return () => observer.disconnect();
  }, []);
  return width;
}

/** Scrolls `scroller` alone. `scrollIntoView` would also move the page, or the slide, around it. */
function reveal(scroller: HTMLElement, target: HTMLElement): void {
  const showsBottom = target.offsetTop + target.offsetHeight + 2 * MARGIN - scroller.clientHeight;
  const showsTop = target.offsetTop;
  const [least, most] = [Math.min(showsBottom, showsTop), Math.max(showsBottom, showsTop)];
  scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, least), most);
}

function placed({ x, y, width, height }: Rect): Record<string, string> {
  return { left: ems(x), top: ems(y), width: ems(width), height: ems(height) };
}

function Heap({ scene }: { scene: Scene }): VNode {
  const { width, height, boxes, moved } = scene;
  const [traced, setTraced] = useState<string>();
  const drawn = useMemo(() => boxes.map(drawBox), [scene]);
  const motion = boxes.length > MOST_ANIMATED_BOXES ? "" : moved ? " animated moved" : " animated";
  return (
    <svg
      class={`picture${motion}`}
      aria-hidden="true"
      viewBox={`0 ${-MARGIN} ${width} ${height}`}
      style={placed({ x: 0, y: -MARGIN, width, height })}
      onPointerOver={({ target }) =>
        setTraced((target as Element).closest<SVGElement>(".box")?.dataset.ref)
      }
      onPointerLeave={() => setTraced(undefined)}
    >
      <g>{drawn}</g>
      <g>{drawArrows(scene, traced)}</g>
    </svg>
  );
}

function Diagram(props: Props & { snapshot: Snapshot }): VNode {
  const {
    previous,
    hidden,
    tablesOnly,
    switches = {},
    onSwitches,
    selectedFrame,
    onFrame,
    onVariable,
  } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const width = useWidth(scroller);
  const [snapshot, opened, open] = useOpened(props.snapshot, props.expand);

  const setting = JSON.stringify([width, hidden, tablesOnly, switches]);
  const last = useRef<{ scene: Scene; step: number; setting: string }>(undefined);
  const scene = useMemo(() => {
    const { step } = snapshot;
    const follows =
      last.current?.setting === setting &&
      Math.abs(last.current.step - step) <= LONGEST_FOLLOWED_JUMP;
    const subject = { snapshot, previous, switches, opened, hidden, tablesOnly };
    last.current = {
      scene: composeScene(subject, width, follows ? last.current?.scene : undefined),
      step,
      setting,
    };
    return last.current.scene;
  }, [snapshot, previous, opened, setting]);
  const passages = useMemo(() => describe(scene.graph), [scene]);

  const { frames, gap, nameWidth } = scene.stack;
  // Only a call that comes, goes or grows moves the view. Otherwise the user may be looking at the heap.
  const growth = frames.length > 1 && scene.stack.height;
  useLayoutEffect(() => {
    const active = scroller.current!.querySelector<HTMLElement>('[aria-current="true"]');
    if (!active) return;
    reveal(scroller.current!, active);
    // A panel that opens takes height away.
    let height = scroller.current!.offsetHeight;
    const observer = new ResizeObserver(() => {
      if (height !== (height = scroller.current!.offsetHeight)) reveal(scroller.current!, active);
    });
    observer.observe(scroller.current!);
    return () => observer.disconnect();
  }, [growth, width]);

  const buttons = [...frames.map(({ box }) => box), ...scene.boxes].flatMap((box) =>
    box.buttons.map((button) => ({ ...button, x: box.x + button.x, y: box.y + button.y })),
  );
  return (
    <div class="memory-view">
      <div ref={scroller} class="memory" role="group" aria-label="Variables" tabIndex={0}>
        <div
          class="diagram"
          style={{ "--wide": scene.width / EM, "--tall": (scene.height - MARGIN) / EM }}
        >
          {frames.map((frame, depth) => (
            <FrameTable
              key={depth}
              frame={frame}
              nameWidth={nameWidth}
              selected={depth === selectedFrame}
              onSelect={onFrame && (() => onFrame(depth))}
              onVariable={onVariable && ((name) => onVariable(depth, name))}
            />
          ))}
          {gap && (
            <p class="frames-omitted" style={placed(gap)}>
              <small>{gap.texts[0]!.lines}</small>
            </p>
          )}
          <Heap scene={scene} />
          {passages.length > 0 && (
            <ul class="diagram-words" aria-label="Objects">
              {passages.map((passage) => (
                <li>{passage}</li>
              ))}
            </ul>
          )}
          {buttons.map(({ id, count, label, ...area }) => (
            <button
              key={id}
              type="button"
              class="diagram-more"
              style={placed(area)}
              aria-label={label}
              title={label}
              onClick={() => open(id, count)}
            />
          ))}
        </div>
      </div>
      {onSwitches && !tablesOnly && (
        <Tools
          switches={switches}
          onSwitches={onSwitches}
          onSave={(format) =>
            void savePicture(scene, scroller.current!, format, `step-${snapshot.step}`)
          }
        />
      )}
    </div>
  );
}

/** The program's memory at one step: a table for each frame, outermost first, beside the objects. */
export function Memory({ snapshot, ...props }: Props): VNode {
  if (snapshot?.frames.length) return <Diagram snapshot={snapshot} {...props} />;
  return (
    <div class="memory" role="group" aria-label="Variables" tabIndex={0}>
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
    </div>
  );
}
