import type { VNode } from "preact";
import type { Frame, Value } from "../engine/index.ts";
import { frameTitle } from "./format.ts";

interface Props {
  frame: Frame;
  /** The same frame one step earlier. What differs from it is marked. */
  before?: Frame;
  /** Whether this is the frame that is running. */
  active: boolean;
  /** What the frame is handing back to its caller. */
  returned?: Value;
}

function hasChanged(name: string, value: Value, before: Frame): boolean {
  const old = before.variables.find((variable) => variable.name === name)?.value;
  return old?.text !== value.text || old.ref !== value.ref || old.type !== value.type;
}

function ValueCell({ value }: { value: Value }): VNode {
  return (
    <td title={value.type}>
      <div class="value" data-type={value.type} data-ref={value.ref}>
        <span>{value.text}</span>
      </div>
    </td>
  );
}

export function FrameTable({ frame, before, active, returned }: Props): VNode {
  return (
    <table class="frame" aria-current={active}>
      <caption data-line={frame.line || undefined}>{frameTitle(frame)}</caption>
      <tbody>
        {frame.variables.map(({ name, value }) => (
          <tr key={name} class={before && hasChanged(name, value, before) ? "changed" : undefined}>
            <th scope="row">{name}</th>
            <ValueCell value={value} />
          </tr>
        ))}
        {frame.variables.length === 0 && (
          <tr>
            <td class="frame-empty" colSpan={2}>
              No variables
            </td>
          </tr>
        )}
      </tbody>
      {returned && (
        <tfoot>
          <tr>
            <th scope="row">returns</th>
            <ValueCell value={returned} />
          </tr>
        </tfoot>
      )}
    </table>
  );
}
