import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { PythonError } from "../engine/index.ts";
import type { Output, Segment, Stream } from "../state/transcript.ts";
import { formatCount } from "./format.ts";

interface Props {
  output: Output;
  error?: PythonError;
  /** Shown above the traceback. */
  advice?: VNode;
  /** Present while the program waits for a line. Its text is already in the output. */
  prompt?: string;
  /** Null is end of file. */
  onAnswer: (line: string | null) => void;
  /** Goes to the step that wrote the character at an offset. */
  onText?: (stream: Stream, offset: number) => void;
}

const PAGE_CHARACTERS = 4_000;
const TRACEBACK_LINE_CHARACTERS = 4_000;
const TRACEBACK_CHARACTERS = 200_000;

/** Splits long output, at line ends if it can, so that the browser lays out only what is in view. */
function paginate(segments: readonly Segment[]): Segment[][] {
  let page: Segment[] = [];
  let room = PAGE_CHARACTERS;
  const pages = [page];
  for (const { kind, text, offset = 0 } of segments) {
    let rest = text;
    const start = (): number => offset + text.length - rest.length;
    while (
      rest.length > room + PAGE_CHARACTERS ||
      (rest.length > room && rest.includes("\n", room))
    ) {
      const lineEnd = rest.slice(0, room + PAGE_CHARACTERS).indexOf("\n", room) + 1;
      const splitsPair = (rest.codePointAt(room + PAGE_CHARACTERS - 1) ?? 0) > 0xffff;
      const cut = lineEnd || room + PAGE_CHARACTERS + Number(splitsPair);
      page.push({ kind, text: rest.slice(0, cut), offset: start() });
      pages.push((page = []));
      rest = rest.slice(cut);
      room = PAGE_CHARACTERS;
    }
    page.push({ kind, text: rest, offset: start() });
    room = Math.max(room - rest.length, 0);
  }
  return pages;
}

/** The traceback has a block of its own, so its copy in stderr is dropped. */
function withoutTraceback(segments: readonly Segment[], error?: PythonError): readonly Segment[] {
  if (!error) return segments;
  // Only the end of a very long one is kept in the stream.
  const isItsEnd = (text: string): boolean =>
    text.length > PAGE_CHARACTERS && error.traceback.endsWith(text);
  const index = segments.findLastIndex(
    ({ kind, text }) => kind === "stderr" && (text.includes(error.traceback) || isItsEnd(text)),
  );
  const found = segments[index];
  if (!found) return segments;
  const text = isItsEnd(found.text) ? "" : found.text.replace(error.traceback, "");
  return segments.with(index, { ...found, text });
}

/** Keeps the start and the end of a text that is too long. */
function abridge(text: string, most: number): string {
  if (text.length <= most) return text;
  const gap = `[${formatCount(text.length - most)} characters are left out]`;
  return `${text.slice(0, most / 2)} ${gap} ${text.slice(-most / 2)}`;
}

function abridgeTraceback({ traceback }: PythonError): string {
  const lines = traceback.split("\n").map((line) => abridge(line, TRACEBACK_LINE_CHARACTERS));
  return abridge(lines.join("\n"), TRACEBACK_CHARACTERS);
}

/** The offset of the character that was clicked, in an element that holds one text. */
function offsetOfClick(element: HTMLElement, { clientX, clientY }: MouseEvent): number {
  const [text, range] = [element.firstChild as Text, new Range()];
  let [low, high] = [0, text.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    range.setStart(text, middle);
    range.setEnd(text, middle + 1);
    const { top, bottom, right } = range.getBoundingClientRect();
    const endsLine = text.data[middle] === "\n";
    const isBefore = bottom < clientY || (top <= clientY && right < clientX && !endsLine);
    if (isBefore) low = middle + 1;
    else high = middle;
  }
  return low;
}

function Piece({ kind, text, offset = 0, onText }: Segment & Pick<Props, "onText">): VNode {
  if (!onText || kind === "input") return <span class={`console-${kind}`}>{text}</span>;
  return (
    <span
      class={`console-${kind} console-traced`}
      title="Go to the step that printed this"
      onClick={(event) => {
        // A drag that selects text ends in a click too.
        if (String(getSelection()) !== "") return;
        onText(kind, offset + offsetOfClick(event.currentTarget, event));
      }}
    >
      {text}
    </span>
  );
}

function InputLine({ prompt, onAnswer }: Pick<Props, "prompt" | "onAnswer">): VNode {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  return (
    <input
      ref={field}
      class="console-field"
      type="text"
      aria-label="Input"
      aria-description={prompt}
      placeholder="Type, then Enter"
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      enterkeyhint="send"
      onKeyDown={(event) => {
        const { value } = event.currentTarget;
        const endOfFile = event.key === "d" && event.ctrlKey && value === "";
        if (event.isComposing || (event.key !== "Enter" && !endOfFile)) return;
        event.preventDefault();
        event.currentTarget.value = "";
        onAnswer(endOfFile ? null : value);
      }}
    />
  );
}

/** What one run or REPL entry has printed, the line that it is asking for, and its traceback. */
export function Printout(props: Props): VNode {
  const { output, error, advice, prompt, onAnswer, onText } = props;
  const pages = useMemo(() => paginate(withoutTraceback(output.segments, error)), [output, error]);
  const traceback = useMemo(() => error && abridgeTraceback(error), [error]);
  return (
    <>
      {output.omitted > 0 && (
        <p class="omitted">{formatCount(output.omitted)} earlier characters are left out</p>
      )}
      {pages.map((page, index) => (
        <div key={index} class="console-page">
          {page.map((segment) => (
            <Piece {...segment} onText={onText} />
          ))}
          {index === pages.length - 1 && prompt !== undefined && (
            <InputLine key="input" prompt={prompt} onAnswer={onAnswer} />
          )}
        </div>
      ))}
      {error && (
        <div>
          {advice}
          <div class="console-traceback">{traceback}</div>
        </div>
      )}
    </>
  );
}

interface ConsoleProps extends Props {
  /** Puts other text around the run's. */
  around?: (printout: VNode) => VNode;
}

export function Console({ around = (printout) => printout, ...props }: ConsoleProps): VNode {
  const log = useRef<HTMLDivElement>(null);
  const answer: Props["onAnswer"] = (line) => {
    // The field is about to go. Keys typed ahead are harmless here, as they would not be in the editor.
    log.current?.focus();
    props.onAnswer(line);
  };
  const traceLastText = ({ key, target, currentTarget }: KeyboardEvent): void => {
    const {
      kind,
      text,
      offset = 0,
    } = props.output.segments.findLast((it) => it.kind !== "input") ?? {};
    if (key !== "Backspace" || target !== currentTarget || !text || !kind || kind === "input")
      return;
    props.onText?.(kind, offset + text.length - 1);
  };
  return (
    <div
      ref={log}
      class="console"
      role="log"
      aria-label="Output"
      tabIndex={0}
      onKeyDown={traceLastText}
    >
      <div class="console-text">{around(<Printout {...props} onAnswer={answer} />)}</div>
    </div>
  );
}
