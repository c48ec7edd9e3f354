// The Share dialog. It loads on first use.
import { render, type VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { embedSnippet, type Embedding } from "../player/snippet.ts";
import { Button } from "../views/button.tsx";
import { formatCount } from "../views/format.ts";
import "./dialog.css";
import { DownloadButton } from "./download-button.tsx";
import { writeLink } from "./format.ts";
import type { Link } from "./link.ts";
import { QrCode } from "./qr-code.tsx";

/** Some mail and chat programs cut links that are longer. */
const SAFE_LENGTH = 2000;

interface Offer {
  link: Link;
  url: string;
}

interface Props {
  /** The files and view alone. */
  bare: Offer;
  /** With the run too, if there is one. */
  whole?: Offer;
  note?: string;
  onClose: () => void;
}

function Copyable({ label, text, action }: Record<"label" | "text" | "action", string>): VNode {
  const id = useId();
  const field = useRef<HTMLTextAreaElement>(null);
  const [outcome, setOutcome] = useState<{ text: string; message: string }>();
  async function copy(): Promise<void> {
    field.current!.select();
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, message: "Copied" });
    } catch {
      setOutcome({ text, message: "Press Ctrl+C to copy" });
    }
  }
  return (
    <div class="copyable">
      <label for={id}>{label}</label>
      <span aria-live="polite">{outcome?.text === text && outcome.message}</span>
      <button type="button" class="button" aria-disabled={false} onClick={() => void copy()}>
        <span>{action}</span>
      </button>
      <textarea
        ref={field}
        id={id}
        rows={3}
        readOnly
        value={text}
        onFocus={({ currentTarget }) => {
          currentTarget.setSelectionRange(0, text.length, "backward");
          currentTarget.scrollTop = 0;
        }}
      />
    </div>
  );
}

function typedLines({ replay }: Link): string[] {
  return replay?.recording.inputs.filter((line) => line !== null) ?? [];
}

function embeddingOf(link: Link): Embedding {
  const { step, granularity, recording } = link.replay ?? {};
  const diagram = link.view?.diagram as string[] | undefined;
  return {
    ...link.program,
    step,
    granularity,
    seed: recording?.seed,
    inputs: typedLines(link),
    diagram,
  };
}

function ShareDialog({ bare, whole, note, onClose }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [withRun, setWithRun] = useState(true);
  useLayoutEffect(() => {
    dialog.current!.showModal();
    dialog.current!.querySelector("textarea")!.focus();
  }, []);
  const { link, url } = withRun && whole ? whole : bare;
  const typed = typedLines(link);
  const step = whole?.link.replay?.step;
  return (
    <dialog ref={dialog} class="share" aria-labelledby="share-title" onClose={onClose}>
      <header>
        <h2 id="share-title">Share this program</h2>
        <Button label="Close" icon="close" iconOnly onPress={() => dialog.current!.close()} />
      </header>
      <p>The link itself holds your files. No server sees them.</p>
      {step !== undefined && (
        <label class="share-choice">
          <input type="checkbox" checked={withRun} onChange={() => setWithRun(!withRun)} />
          Open at {step === Infinity ? "the end" : `step ${formatCount(step)}`} of this run, with
          the same random numbers
        </label>
      )}
      {note && <p class="share-note">{note}</p>}
      {typed.length > 0 && (
        <p class="share-note">
          The link includes the input that you typed:{" "}
          <samp>{typed.join(" ⏎ ").replace(/(?<=^.{200}).+/su, "…")}</samp>
        </p>
      )}
      {link.replay?.recording.clockIsCut && (
        <p class="share-note">
          This run read the clock more often than a link can hold, so its replay may differ.
        </p>
      )}
      {url.length > SAFE_LENGTH && (
        <p class="share-note">
          The link has {formatCount(url.length)} characters. Some mail and chat programs cut links
          that long.
        </p>
      )}
      <div class="share-ways">
        <div>
          <Copyable label="Link" action="Copy link" text={url} />
          <Copyable
            label="Embed HTML"
            action="Copy HTML"
            text={embedSnippet(embeddingOf(link), url)}
          />
          <DownloadButton embedding={embeddingOf(link)} />
        </div>
        <QrCode text={url} />
      </div>
    </dialog>
  );
}

export async function showShareDialog(link: Link, note?: string): Promise<void> {
  const offer = async (link: Link): Promise<Offer> => ({
    link,
    url: new URL(await writeLink(link), location.href).href,
  });
  const bare = await offer({ ...link, replay: undefined });
  const whole = link.replay && (await offer(link));
  const host = document.body.appendChild(document.createElement("div"));
  return new Promise((resolve) => {
    const onClose = (): void => {
      render(null, host);
      host.remove();
      resolve();
    };
    render(<ShareDialog bare={bare} whole={whole} note={note} onClose={onClose} />, host);
  });
}
