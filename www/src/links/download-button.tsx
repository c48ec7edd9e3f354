import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { download } from "../files/disk.ts";
import { standalonePage } from "../player/download.ts";
import type { Embedding } from "../player/snippet.ts";

const PURPOSE = "One file that plays with no network.";
const BUSY = "Packing the program…";

export function DownloadButton({ embedding }: { embedding: Embedding }): VNode {
  const [message, setMessage] = useState(PURPOSE);
  async function save(): Promise<void> {
    if (message === BUSY) return;
    setMessage(BUSY);
    try {
      download("program.html", await standalonePage(embedding));
      setMessage(PURPOSE);
    } catch (error) {
      setMessage(`The file could not be made. ${error instanceof Error ? error.message : ""}`);
    }
  }
  return (
    <div class="share-download">
      <span aria-live="polite">{message}</span>
      <button
        type="button"
        class="button"
        aria-disabled={message === BUSY}
        onClick={() => void save()}
      >
        <span>Download as HTML</span>
      </button>
    </div>
  );
}
