import type { VNode } from "preact";
import type { Snapshot } from "../engine/index.ts";
import type { State } from "../state/state.ts";

interface Description {
  tone: "quiet" | "busy" | "paused" | "good" | "bad";
  text: string;
}

function describeStep({ event, line, frames, returned }: Snapshot): Description {
  const name = frames.at(-1)?.name;
  const inFunction = name !== undefined && name !== "<module>";
  switch (event) {
    case "end":
      return { tone: "good", text: "Finished" };
    case "exception":
      return { tone: "bad", text: `Exception on line ${line}` };
    case "call":
      return { tone: "paused", text: inFunction ? `Entering ${name}` : "Starting" };
    case "return": {
      const value = returned ? ` with ${returned.text}` : "";
      return { tone: "paused", text: inFunction ? `Leaving ${name}${value}` : "Ending" };
    }
    case "line":
      return { tone: "paused", text: `Line ${line} is next` };
    default:
      return { tone: "paused", text: `On line ${line}` };
  }
}

function describe(state: State): Description {
  const { activity, outcome, snapshot, error } = state;
  if (state.prompt !== undefined) return { tone: "paused", text: "Waiting for input" };
  if (activity === "running") return { tone: "busy", text: "Running" };
  if (state.shownSource === undefined) return { tone: "quiet", text: "Ready" };
  if (state.shownSource !== state.source) return { tone: "quiet", text: "Edited since it ran" };
  if (error) return { tone: "bad", text: `${error.type} on line ${error.line}` };
  if (outcome === "stopped") return { tone: "paused", text: "Stopped" };
  if (outcome) return { tone: "good", text: "Finished" };
  return snapshot ? describeStep(snapshot) : { tone: "busy", text: "Running" };
}

/** One line on what the program is doing. Screen readers announce it at each step. */
export function Status({ state }: { state: State }): VNode {
  const { tone, text } = describe(state);
  return (
    <p class="status" role="status" data-tone={tone}>
      {text}
    </p>
  );
}
