// The turtle's window: its drawing, and the keys and clicks that the program asks for.
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { CanvasEvent, TurtleWindow } from "../engine/index.ts";
import { areaOf, reachOf, type Reach } from "./area.ts";
import { Drawing } from "./drawing.tsx";
import { summarize } from "./words.ts";

/** They stay the browser's, the page's and a clicker's. */
const KEPT_KEYS = /^(Tab|F\d+|Page(Up|Down)|Unidentified|Dead|Process|)$/;
/** Tk's number for the button that each bit of `buttons` stands for. */
const BUTTON_OF_BIT = [1, 3, 2];

interface Props {
  window: TurtleWindow;
  images: readonly string[];
  /** Absent while the program is not running. */
  send?: (event: CanvasEvent) => void;
}

export function Window({ window, images, send }: Props): VNode {
  const figure = useRef<HTMLElement>(null);
  // The view never shrinks in a run, so that it keeps still when the steps go back.
  const seen = useRef<{ reach?: Reach; listened?: boolean }>({}).current;
  seen.reach = reachOf(window, seen.reach);
  seen.listened ||= window.events.length > 0;
  const events = send ? window.events : [];
  const takesKeys = events.includes("keydown") || events.includes("keyup");
  /** What each key that is down was sent as, because Shift may have changed by its release. */
  const held = useRef(new Map<string, string>()).current;

  // As listen() does in Tk. A player takes the focus only from its own controls.
  useEffect(() => {
    const root = figure.current!.getRootNode() as Document | ShadowRoot;
    if (takesKeys && root.activeElement) figure.current!.focus({ preventScroll: true });
  }, [takesKeys]);

  const onKey = (event: KeyboardEvent): void => {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey || KEPT_KEYS.test(event.key);
    const wasHeld = event.type === "keyup" && held.get(event.code);
    if (!takesKeys || (event.type === "keyup" ? !wasHeld : isShortcut)) return;
    event.preventDefault();
    event.stopPropagation();
    if (wasHeld) held.delete(event.code);
    else held.set(event.code, event.key);
    send?.(wasHeld ? { type: "keyup", key: wasHeld } : { type: "keydown", key: event.key });
  };
  const releaseKeys = (): void => {
    for (const key of held.values()) send?.({ type: "keyup", key });
    held.clear();
  };

  const onPointer = (type: "mousedown" | "mouseup" | "mousemove") => (event: PointerEvent) => {
    const isMove = type === "mousemove";
    const isWanted = isMove
      ? events.includes(event.buttons ? "mousemove" : "hover")
      : events.some((name) => name.startsWith("mouse"));
    const matrix = isWanted && figure.current!.querySelector("svg")!.getScreenCTM();
    if (!matrix) return;
    if (type === "mousedown") figure.current!.setPointerCapture(event.pointerId);
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix.inverse());
    const down = BUTTON_OF_BIT.find((_, bit) => event.buttons & (1 << bit)) ?? 0;
    send?.({ type, x, y, button: isMove ? down : event.button + 1 });
  };

  const drags = events.includes("mousemove");
  return (
    <figure
      ref={figure}
      class="surface"
      {...(events.length > 0 && {
        role: "application",
        tabIndex: 0,
        "aria-label": "Turtle window",
      })}
      data-drags={drags}
      onKeyDown={onKey}
      onKeyUp={onKey}
      onBlur={releaseKeys}
      onPointerDown={onPointer("mousedown")}
      onPointerUp={onPointer("mouseup")}
      onPointerMove={onPointer("mousemove")}
      onContextMenu={(event) => events.includes("mousedown") && event.preventDefault()}
    >
      <Drawing
        window={window}
        area={areaOf(window, seen.reach, seen.listened)}
        images={images}
        summary={summarize(window)}
      />
      {events.length > 0 && (
        <figcaption>
          {takesKeys ? (
            <>
              <span class="when-focused">Keys go to the program. Tab leaves.</span>
              <span class="when-blurred">Click here to give the program your keys.</span>
            </>
          ) : (
            "Clicks go to the program."
          )}
        </figcaption>
      )}
    </figure>
  );
}
