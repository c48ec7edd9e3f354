import type { VNode } from "preact";
import { useContext, useLayoutEffect, useState } from "preact/hooks";
import { PointingContext } from "../../editor/pointing.ts";
import type { Row, Span } from "../../engine/index.ts";
import type { PanelProps } from "../inspector.tsx";
import { Listing } from "../listing.tsx";
import { useOutline } from "./use-query.ts";

const STAGES = { tokens: "Tokens", tree: "Syntax tree", scopes: "Scopes", bytecode: "Bytecode" };

type Stage = keyof typeof STAGES;

/** Orders places in a source. */
const offset = (line: number, column: number): number => line * 2 ** 24 + column;

/** The row with the least source that holds a character. Of equals, the innermost. */
function rowAt(rows: readonly Row[], line: number, column: number): number | undefined {
  const here = offset(line, column);
  const ends = (span: Span) =>
    [offset(span.line, span.column), offset(span.endLine, span.endColumn)] as const;
  let best: { index: number; size: number; depth: number } | undefined;
  rows.forEach(({ span, depth }, index) => {
    const [start, end] = span ? ends(span) : [0, 0];
    const size = end - start;
    const isBetter = !best || size < best.size || (size === best.size && depth > best.depth);
    if (start <= here && here < end && isBetter) best = { index, size, depth };
  });
  return best?.index;
}

/** What each stage of the compiler makes of the source on show. */
export function Hood({ controller, shown, onPoint }: PanelProps): VNode {
  const [stage, setStage] = useState<Stage>("tokens");
  const [chosen, setChosen] = useState<number>();
  const outline = useOutline(controller, shown.source);
  const pointing = useContext(PointingContext);
  useLayoutEffect(() => {
    let seen = pointing.value.visited;
    return pointing.subscribe(() => {
      const [before, now] = [seen, (seen = pointing.value.visited)];
      if (now === before || now?.file !== shown.file || outline?.source !== shown.source) return;
      setChosen(rowAt(outline[stage].rows, now.line, now.column));
    });
  }, [outline, stage, shown.file, shown.source]);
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
          onPoint={outline.source === shown.source ? onPoint : undefined}
        />
      )}
    </div>
  );
}
