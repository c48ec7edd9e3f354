import type { VNode } from "preact";
import { ems, LINE, linesWidth, ROW } from "../diagram/metrics.ts";
import { type StackFrame, type StackRow } from "../diagram/stack.ts";

interface Props {
  frame: StackFrame;
  nameWidth: number;
  selected?: boolean;
  onSelect?: () => void;
  onVariable?: (name: string) => void;
}

/** Text in the room that the layout gave it. The browser breaks the lines, so that it stays one text. */
function Fitted({
  text,
  lines,
  onPress,
}: {
  text: string;
  lines: string[];
  onPress?: () => void;
}): VNode {
  const style =
    lines.length > 1
      ? { width: ems(linesWidth(lines) + 1), maxHeight: ems(lines.length * LINE) }
      : {};
  const kind = lines.length > 1 ? "frame-text wrapped" : "frame-text";
  return onPress ? (
    <button type="button" class={kind} style={style} onClick={onPress}>
      {text}
    </button>
  ) : (
    <span class={kind} style={style}>
      {text}
    </span>
  );
}

function Row({ row, onVariable }: { row: StackRow; onVariable?: (name: string) => void }): VNode {
  const { field, name, lines, rest, note, height } = row;
  const { label, value, target, changed } = field;
  return (
    <tr class={changed ? "changed" : undefined} style={{ height: ems(height) }} data-ref={target}>
      <th scope="row">
        <Fitted text={label} lines={name} onPress={onVariable && (() => onVariable(label))} />
      </th>
      <td
        title={value.ref ? value.text : value.type}
        data-note={note}
        data-rest={rest}
        data-type={value.type}
      >
        {lines.length > 0 ? (
          <Fitted text={value.text} lines={lines} />
        ) : (
          <span class="diagram-words">{value.text}</span>
        )}
      </td>
    </tr>
  );
}

/** A frame as a real table, with each row just where the diagram's arrows expect it. */
export function FrameTable({ frame, nameWidth, selected, onSelect, onVariable }: Props): VNode {
  const { table, box, rows, remark } = frame;
  const returned = rows.find(({ field }) => field.role === "returned");
  return (
    <table
      class={selected ? "frame selected" : "frame"}
      aria-current={table.active}
      style={{ top: ems(box.y), width: ems(box.width) }}
    >
      <caption data-note={frame.note} style={{ height: ems(box.head.height) }}>
        <Fitted text={table.title} lines={frame.title} onPress={onSelect} />
      </caption>
      <colgroup>
        <col style={{ width: ems(nameWidth) }} />
        <col />
      </colgroup>
      <tbody>
        {rows
          .filter((row) => row !== returned)
          .map((row) => (
            <Row key={row.field.id} row={row} onVariable={onVariable} />
          ))}
      </tbody>
      <tfoot>
        {returned && <Row row={returned} />}
        {remark && (
          <tr style={{ height: ems(ROW) }}>
            <td class="frame-remark" colSpan={2}>
              <span class="frame-text">{remark}</span>
            </td>
          </tr>
        )}
      </tfoot>
    </table>
  );
}
