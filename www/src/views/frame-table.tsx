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
  selected?: boolean;
  onSelect?: () => void;
  onVariable?: (name: string) => void;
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

function Name({ text, onPress }: { text: string; onPress?: () => void }): VNode {
  return onPress ? (
    <button type="button" class="frame-name" onClick={onPress}>
      {text}
    </button>
  ) : (
    <>{text}</>
  );
}

export function FrameTable(props: Props): VNode {
  const { frame, before, active, returned, selected, onSelect, onVariable } = props;
  return (
    <table class={selected ? "frame selected" : "frame"} aria-current={active}>
      <caption data-line={frame.line || undefined}>
        <Name text={frameTitle(frame)} onPress={onSelect} />
      </caption>
      <tbody>
        {frame.variables.map(({ name, value }) => (
          <tr key={name} class={before && hasChanged(name, value, before) ? "changed" : undefined}>
            <th scope="row">
              <Name text={name} onPress={onVariable && (() => onVariable(name))} />
            </th>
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
