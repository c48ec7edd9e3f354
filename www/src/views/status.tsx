import type { VNode } from "preact";
import type { Snapshot } from "../engine/index.ts";
import { awaitsViewer, type State } from "../state/state.ts";

interface Description {
  tone: "quiet" | "busy" | "paused" | "good" | "bad";
  text: string;
}

function describeStep(snapshot: Snapshot): Description {
  const { event, line, frames, returned, yields, exception, value, instruction } = snapshot;
  const name = frames.at(-1)?.name;
  const inFunction = name !== undefined && name !== "<module>";
  switch (event) {
    case "end":
      return { tone: "good", text: "Finished" };
    case "exception":
      return { tone: "bad", text: `${exception?.type ?? "Exception"} raised on line ${line}` };
    case "call":
      return { tone: "paused", text: inFunction ? `Entering ${name}` : "Starting" };
    case "return": {
      if (yields) return { tone: "paused", text: `${name} yields ${returned?.text}` };
      const result = returned ? ` with ${returned.text}` : "";
      return { tone: "paused", text: inFunction ? `Leaving ${name}${result}` : "Ending" };
    }
    case "line":
      return { tone: "paused", text: `Line ${line} is next` };
    case "expression":
      return { tone: "paused", text: `Got ${value?.text} on line ${line}` };
    case "instruction":
      return { tone: "paused", text: `${instruction?.opcode} on line ${line} is next` };
  }
}

function describe(state: State): Description {
  const { activity, outcome, snapshot, error } = state;
  if (state.prompt !== undefined) return { tone: "paused", text: "Waiting for input" };
  if (awaitsViewer(state)) return { tone: "busy", text: "Waiting for keys, clicks or timers" };
  if (activity === "running") return { tone: "busy", text: "Running" };
  if (state.shownSource === undefined) return { tone: "quiet", text: "Ready" };
  if (state.shownSource !== state.source) return { tone: "quiet", text: "Edited since it ran" };
  if (error)
    return { tone: "bad", text: error.type + (error.line ? ` on line ${error.line}` : "") };
  if (outcome === "stopped") return { tone: "paused", text: "Stopped" };
  if (outcome) return { tone: "good", text: "Finished" };
  if (snapshot) return describeStep(snapshot);
  // The engine has failed before the first step.
  if (activity === "idle") return { tone: "paused", text: "Stopped" };
  return { tone: "busy", text: "Running" };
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
