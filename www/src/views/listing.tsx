import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Row, Span } from "../engine/index.ts";
import { formatCount } from "./format.ts";

/** Scrolls `scroller` alone, so that its current row is in view. */
export function revealCurrent(scroller: HTMLElement | null): void {
  const row = scroller?.querySelector<HTMLElement>('[aria-current="true"]');
  if (!scroller || !row) return;
  const { scrollTop, clientHeight } = scroller;
  const margin = 2 * row.offsetHeight;
  if (row.offsetTop < scrollTop + margin || row.offsetTop + margin > scrollTop + clientHeight) {
    scroller.scrollTop = row.offsetTop - (clientHeight - row.offsetHeight) / 2;
  }
}

interface Props {
  label: string;
  rows: readonly Row[];
  omitted?: number;
  /** The index of the row to mark. */
  current?: number;
  /** The arrow keys choose a row. */
  onChoose?: (index: number) => void;
  onPoint?: (span?: Span) => void;
}

/** Tokens, nodes, scopes or instructions, each with its line. */
export function Listing({ label, rows, omitted = 0, current, onChoose, onPoint }: Props): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => revealCurrent(scroller.current), [rows, current]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by || !onChoose) return;
    event.preventDefault();
    const index = Math.min(Math.max((current ?? -1) + by, 0), rows.length - 1);
    onChoose(index);
    onPoint?.(rows[index]?.span);
  };
  return (
    <div
      ref={scroller}
      class="listing"
      role="group"
      aria-label={label}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onPointerLeave={({ pointerType }) => pointerType === "mouse" && onPoint?.()}
      onBlur={() => onPoint?.()}
    >
      <ol>
        {rows.map(({ depth, label, detail, index, span }, place) => (
          <li aria-current={place === current} onPointerEnter={() => onPoint?.(span)}>
            <span class="listing-line">
              {span?.line !== rows[place - 1]?.span?.line && span?.line}
            </span>
            {index !== undefined && <span class="listing-index">{index}</span>}
            <b style={{ marginLeft: `${index === undefined ? depth : 0}em` }}>{label}</b>{" "}
            <span>{detail}</span>
          </li>
        ))}
      </ol>
      {omitted > 0 && <p class="omitted">{formatCount(omitted)} more rows are left out</p>}
    </div>
  );
}
