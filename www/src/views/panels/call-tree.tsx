import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Call } from "../../engine/index.ts";
import { formatCount } from "../format.ts";
import type { PanelProps } from "../inspector.tsx";
import { revealCurrent } from "../listing.tsx";
import { useQuery } from "./use-query.ts";

/** Deeper calls are indented no further, and show their depth as a number. */
const DEEPEST_INDENT = 16;

/** The calls are fetched up to this many steps ahead, so that most steps need no new replay. */
const STRETCH = 500;
const MOST_ROWS = 2000;

function signature({ name, resumes, isClass, arguments: given }: Call): string {
  if (isClass) return `class ${name}`;
  if (resumes) return `${name}, resumed`;
  return `${name}(${given.map(({ name, text }) => `${name}=${text}`).join(", ")})`;
}

function outcome({ result, yields }: Call): string {
  if (result === undefined) return "raised";
  return `${yields ? "yields" : "→"} ${result}`;
}

/** The latest calls, each under its caller. */
export function CallTree({ controller, state }: PanelProps): VNode {
  const { snapshot, loaded, runs, granularity, furthestStep } = state;
  const run = `${runs} ${granularity}`;
  const step = snapshot?.step ?? 0;
  const reach = Math.min(furthestStep, (Math.floor(step / STRETCH) + 1) * STRETCH);
  const log = useQuery(
    controller,
    loaded && snapshot ? `${run} ${reach}` : undefined,
    async (session) => ({
      ...(await session.calls(reach)),
      run,
    }),
  );

  const calls = log?.run === run ? log.calls.filter((call) => call.step <= step) : [];
  const current = calls.findLastIndex(({ end = Infinity }) => end >= step);
  const depths: number[] = [];
  for (const { parent } of calls) depths.push(parent === undefined ? 0 : (depths[parent] ?? 0) + 1);

  const first = Math.max(calls.length - MOST_ROWS, 0);
  const omitted = first + (log?.omitted ?? 0);

  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => revealCurrent(scroller.current), [current, log]);
  if (calls.length === 0) {
    return (
      <p class="panel-note">Each call of your functions will appear here, under its caller.</p>
    );
  }
  return (
    <div ref={scroller} class="drawer listing calls">
      {omitted > 0 && (
        <p class="omitted">Earlier calls: {formatCount(omitted)}. Go back to see them.</p>
      )}
      <ol aria-label="Calls">
        {calls.slice(first).map((call, row) => {
          const index = first + row;
          const [depth = 0, { end = Infinity }] = [depths[index], call];
          return (
            <li aria-current={index === current} aria-level={depth + 1}>
              <span class="calls-branch" style={{ "--depth": Math.min(depth, DEEPEST_INDENT) }} />
              {depth > DEEPEST_INDENT && <span class="listing-index">{depth + 1}</span>}
              <button type="button" onClick={() => controller.seek(call.step)}>
                {signature(call)}
              </button>
              {end <= step && !call.isClass && (
                <button type="button" class="calls-result" onClick={() => controller.seek(end)}>
                  {outcome(call)}
                </button>
              )}
            </li>
          );
        })}
      </ol>
    </div>
  );
}
