import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Sample } from "../../engine/index.ts";
import { selectedFrame } from "../../state/state.ts";
import { formatCount, frameTitle } from "../format.ts";
import type { PanelProps } from "../inspector.tsx";
import { useQuery } from "./use-query.ts";

function textOf(sample: Sample | undefined, name: string): string | undefined {
  return sample?.variables.findLast((variable) => variable.name === name)?.text;
}

/** A row for each line that the selected frame has run, with its variables afterwards. */
export function TraceTable({ controller, state }: PanelProps): VNode {
  const { snapshot, loaded, runs, granularity, frame } = state;
  const key = loaded && snapshot ? [runs, granularity, snapshot.step, frame].join() : undefined;
  const samples = useQuery(controller, key, (session) => session.samples(frame)) ?? [];

  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => scroller.current?.scrollTo({ top: scroller.current.scrollHeight }),
    [samples],
  );
  const owner = selectedFrame(state);
  if (!owner || samples.length < 2) {
    return (
      <p class="panel-note">
        Each line that runs will get a row here, with the variables after it.
      </p>
    );
  }
  const variables = samples.flatMap(({ variables }) => variables.filter((it) => !it.isDefinition));
  const names = [...new Set(variables.map(({ name }) => name))];
  return (
    <div ref={scroller} class="drawer trace">
      <table aria-label={`Trace of ${frameTitle(owner)}`}>
        <thead>
          <tr>
            <th scope="col">Step</th>
            <th scope="col">Line</th>
            {names.map((name) => (
              <th scope="col">{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {samples.slice(0, -1).map((before, index) => (
            <tr key={before.step}>
              <th scope="row">
                <button type="button" onClick={() => controller.seek(before.step)}>
                  {formatCount(before.step)}
                </button>
              </th>
              <td>{before.line}</td>
              {names.map((name) => {
                const text = textOf(samples[index + 1], name);
                return (
                  <td>{text === textOf(before, name) ? text : <mark>{text ?? "deleted"}</mark>}</td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
