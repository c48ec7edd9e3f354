import type { VNode } from "preact";
import type { Switches } from "./switches.ts";

interface Props {
  switches: Switches;
  onSwitches: (switches: Switches) => void;
  onSave: (format: "svg" | "png") => void;
}

const SWITCHES = [
  ["atoms", "All as objects", "Give numbers, strings and None boxes too"],
  ["counts", "Reference counts", "Show how many references each object has"],
  ["types", "Types", "Draw an arrow from each object to its class"],
] as const;

export function Tools({ switches, onSwitches, onSave }: Props): VNode {
  return (
    <div class="diagram-tools" role="group" aria-label="Diagram">
      {SWITCHES.map(([name, label, title]) => (
        <label key={name} title={title}>
          <input
            type="checkbox"
            checked={switches[name] === true}
            onChange={({ currentTarget }) =>
              onSwitches({ ...switches, [name]: currentTarget.checked })
            }
          />
          {label}
        </label>
      ))}
      <span>
        {(["svg", "png"] as const).map((format) => (
          <button key={format} type="button" onClick={() => onSave(format)}>
            Save {format.toUpperCase()}
          </button>
        ))}
      </span>
    </div>
  );
}
