// The pane that shows each thread's stack, the locks and the timeline.
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Frame, Reduction, Thread, Turn } from "../engine/index.ts";
import { MAIN_FILE } from "../state/state.ts";
import type { LatePaneProps } from "../views/late-panes.tsx";
import { useStyles } from "../views/late-styles.ts";
import { Pane } from "../views/pane.tsx";
import css from "./threads.css?inline";
import { Timeline, toneOf, widest } from "./timeline.tsx";
import { lockState, shortName, stateOf } from "./words.ts";

const MOST_SHARED = 6;

function StackFrame({ frame, hidden = [] }: { frame: Frame; hidden?: readonly string[] }): VNode {
  const { kind, name, file, line, variables, omittedVariables } = frame;
  return (
    <li>
      <code>{kind === "module" && file === MAIN_FILE ? "Global" : name}</code>{" "}
      <span class="thread-line">
        {file !== MAIN_FILE && `${file}, `}line {line}
      </span>
      {variables
        .filter((variable) => !hidden.includes(variable.name))
        .map(({ name, value }) => (
          <code class="thread-variable" title={value.text}>
            {name} = {value.text}
          </code>
        ))}
      {omittedVariables && <code class="thread-variable">…</code>}
    </li>
  );
}

/** What a thread had worked out when it lost its turn. A stale value here is a race in the making. */
function heldValues({ reductions, frames }: Thread, source = ""): string[] {
  const lines = frames.at(-1)?.file === MAIN_FILE ? source.split(/\r\n?|\n/) : [];
  const describe = ({ span, value }: Reduction): string[] => {
    const end = span.endLine === span.line ? span.endColumn : undefined;
    const text = [...(lines[span.line - 1] ?? "")].slice(span.column, end).join("");
    return value && !value.ref && text && text !== value.text ? [`${text} → ${value.text}`] : [];
  };
  return reductions.flatMap(describe).reverse();
}

export function ThreadsPane({ controller, state, hidden, aside }: LatePaneProps): VNode {
  const body = useRef<HTMLDivElement>(null);
  useStyles(body, css);
  const { snapshot, runs, granularity } = state;
  const { list = [], locks = [], omitted = 0, turns: latest = [] } = snapshot?.threads ?? {};
  const step = snapshot?.step ?? 0;
  const known = useRef<{ run: string; turns: readonly Turn[] }>(null);
  const run = `${runs} ${granularity}`;
  const turns = widest(known.current?.run === run ? known.current.turns : [], latest, step);
  known.current = { run, turns };

  const nameOf = (number: number): string => {
    const thread =
      list.find((it) => it.number === number) ?? turns.find((it) => it.thread === number);
    return thread ? shortName(thread.name) : "a thread that has ended";
  };
  const jump = (label: string, text: string, turn?: Turn): VNode => (
    <button
      type="button"
      aria-label={label}
      title={label}
      aria-disabled={!turn}
      onClick={() => turn && controller.seek(turn.first)}
    >
      {text}
    </button>
  );
  const tools = (
    <div class="pane-tools">
      {aside}
      {jump(
        "Previous turn",
        "‹",
        turns.findLast(({ first }) => first < step),
      )}
      {jump(
        "Next turn",
        "›",
        turns.find(({ first }) => first > step),
      )}
    </div>
  );

  // What threads race for is mostly a global number, which the variables may have scrolled away.
  const shared = (snapshot?.threads ? (snapshot.frames[0]?.variables ?? []) : [])
    .filter(({ name, value }) => !value.ref && !hidden?.includes(name))
    .slice(0, MOST_SHARED);
  const hasEnded = snapshot?.event === "end";
  const column = (thread: Thread): VNode => (
    <li
      key={thread.number}
      class="thread"
      data-tone={toneOf(thread.number)}
      aria-current={thread.isRunning && !hasEnded}
    >
      <h3 title={thread.name}>{shortName(thread.name)}</h3>
      <p>{stateOf(thread, hasEnded)}</p>
      <ol aria-label={`Stack of ${shortName(thread.name)}`}>
        {thread.frames.map((frame, index) => (
          <>
            {index === 1 && thread.omittedFrames > 0 && <li>{thread.omittedFrames} more frames</li>}
            <StackFrame frame={frame} hidden={hidden} />
          </>
        ))}
      </ol>
      {heldValues(thread, state.entry === undefined ? state.shownSource : "").map((text) => (
        <p class="thread-held">
          Had read <code>{text}</code>
        </p>
      ))}
    </li>
  );
  return (
    <Pane kind="threads pane-late" title="Threads" aside={tools}>
      <div class="threads" ref={body} tabIndex={0} role="group" aria-label="Threads">
        {turns.length > 0 && (
          <Timeline turns={turns} step={step} onSeek={(to) => controller.seek(to)} />
        )}
        {shared.length > 0 && (
          <p class="shared">
            Shared:
            {shared.map(({ name, value }) => (
              <code class="thread-variable">
                {name} = {value.text}
              </code>
            ))}
          </p>
        )}
        {locks.length > 0 && (
          <ul class="locks" aria-label="Locks">
            {locks.map((lock) => (
              <li data-tone={lock.holder === undefined ? undefined : toneOf(lock.holder)}>
                <code>{lock.name}</code>: {lockState(lock, nameOf)}
              </li>
            ))}
          </ul>
        )}
        {list.length > 0 ? (
          <ul class="stacks" aria-label="Stacks">
            {list.map(column)}
            {omitted > 0 && <li class="omitted">{omitted} more threads</li>}
          </ul>
        ) : (
          <p class="pane-note">
            {snapshot ? "No thread has been started yet." : "Threads show here at each step."}
          </p>
        )}
      </div>
    </Pane>
  );
}
