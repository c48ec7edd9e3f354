import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Attempt, Explanation, Outline, Span } from "../../engine/index.ts";
import { selectedFrame } from "../../state/state.ts";
import { frameTitle } from "../format.ts";
import type { PanelProps } from "../inspector.tsx";
import { useOutline } from "./use-query.ts";

const LOOK_UPS = ["Name", "Attribute", "BinOp", "Compare", "AugAssign"];
const MOST_SUGGESTIONS = 8;
const TIME_LIMIT_MS = 5000;

function describePlace({ place, name }: Attempt): string {
  return {
    local: name ? `The local variables of ${name}` : "The local namespace",
    enclosing: "The enclosing functions' variables",
    global: "The global variables",
    builtin: "The built-in names",
    dataDescriptor: `A data descriptor, such as a property, in ${name} or its bases`,
    instance: "The object's own attributes",
    class: `The class ${name}`,
    method: name,
  }[place];
}

function describeAnswer({ place, answer }: Attempt): string {
  if (answer === "notImplemented") return "gave NotImplemented";
  if (place === "method") return answer === "found" ? "called" : "not defined";
  return answer === "found" ? "found" : "no";
}

/** The names, attributes and operators on a line, by their text. */
function lookUpsOn(line: number, { tree, source }: Outline & { source: string }): [string, Span][] {
  const characters = Array.from(source.split("\n")[line - 1] ?? "");
  const found = tree.rows.flatMap(({ label, span }): [string, Span][] =>
    LOOK_UPS.includes(label) && span?.line === line && span.endLine === line
      ? [[characters.slice(span.column, span.endColumn).join(""), span]]
      : [],
  );
  return [...new Map(found)].slice(0, MOST_SUGGESTIONS);
}

function Answer({ source, result }: { source: string; result: Explanation }): VNode {
  const { status, value = "None", error, stdout, attempts } = result;
  const outcome = {
    ok: value,
    error: `${error?.type}: ${error?.message}`,
    incomplete: "The expression is not complete.",
    stopped: "It was stopped before it gave a value.",
  }[status];
  return (
    <>
      {attempts.length > 0 && (
        <ol class="attempts" aria-label="What was tried">
          {attempts.map((attempt) => (
            <li data-answer={attempt.answer}>
              <span>{describePlace(attempt)}</span> <b>{describeAnswer(attempt)}</b>
            </li>
          ))}
        </ol>
      )}
      <p class="why-result" data-status={status}>
        {stdout}
        {source} → <b>{outcome}</b>
      </p>
    </>
  );
}

/** Evaluates an expression in the selected frame, and shows how it was looked up. */
export function Why({ controller, state, shown, onPoint }: PanelProps): VNode {
  const { snapshot, loaded, frame } = state;
  const [typed, setTyped] = useState("");
  const [answer, setAnswer] = useState<{ source: string; result: Explanation; at: unknown[] }>();
  const outline = useOutline(controller, shown.source);
  const owner = loaded ? selectedFrame(state) : undefined;
  if (!owner) {
    return <p class="panel-note">At any step, ask here what an expression gives, and why.</p>;
  }
  const ask = async (source: string): Promise<void> => {
    setTyped(source);
    if (!source.trim()) return setAnswer(undefined);
    const result = await controller.use(
      (session) => session.explain(source.trim(), { frame, timeoutMs: TIME_LIMIT_MS }),
      { write: () => undefined, ask: () => null },
    );
    setAnswer(result && { source, result, at: [snapshot, frame] });
  };
  const suggestions =
    outline?.source === shown.source && owner.file === shown.file
      ? lookUpsOn(owner.line, outline)
      : [];
  return (
    <div class="drawer why" role="group" aria-label="Why?" tabIndex={0}>
      <input
        type="text"
        aria-label="Expression"
        placeholder={`Evaluate in ${frameTitle(owner)}, on a copy`}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        enterkeyhint="go"
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onKeyDown={({ key, isComposing }) => key === "Enter" && !isComposing && void ask(typed)}
      />
      <div class="chips chips-code" onPointerLeave={() => onPoint()}>
        {suggestions.map(([text, span]) => (
          <button type="button" onPointerEnter={() => onPoint(span)} onClick={() => void ask(text)}>
            {text}
          </button>
        ))}
      </div>
      <div aria-live="polite">
        {answer && answer.at[0] === snapshot && answer.at[1] === frame && <Answer {...answer} />}
      </div>
    </div>
  );
}
