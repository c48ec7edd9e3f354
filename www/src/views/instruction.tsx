import type { VNode } from "preact";
import type { Instruction } from "../engine/index.ts";
import { Listing } from "./listing.tsx";

/** The bytecode and the value stack. It keeps its place at the steps between instructions. */
export function InstructionView({ instruction }: { instruction?: Instruction }): VNode {
  if (!instruction) return <p class="machine panel-note">No instruction runs at this step.</p>;
  const { index, opcode, help, stack, listing } = instruction;
  return (
    <div class="machine">
      <Listing
        label="Bytecode"
        rows={listing}
        current={listing.findIndex((row) => row.index === index)}
      />
      <div class="value-stack" role="group" aria-label="Value stack" tabIndex={0}>
        <p aria-hidden="true">{stack.length > 0 ? "Value stack" : "The value stack is empty"}</p>
        {stack.length > 0 && (
          <ol>
            {stack.map((value) => (
              <li title={value?.type}>{value?.text ?? <i>empty</i>}</li>
            ))}
          </ol>
        )}
      </div>
      <p class="machine-help">
        <b>{opcode}</b> {help.slice(help.indexOf(": ") + 2)}
      </p>
    </div>
  );
}
