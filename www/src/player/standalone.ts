// The script of a downloaded page, which holds the engine as well. download.ts writes that page.
import { definePlayer, VivariumPlayer } from "./element.tsx";
import { fromBase64 } from "./text.ts";

async function unpack({ textContent }: Element): Promise<Uint8Array<ArrayBuffer>> {
  const packed = new Blob([fromBase64(textContent)]).stream();
  const plain = packed.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(plain).arrayBuffer());
}

async function start(): Promise<void> {
  const chunks: Record<string, Uint8Array> = {};
  for (const chunk of document.querySelectorAll("[data-chunk]")) {
    chunks[chunk.getAttribute("data-chunk")!] = await unpack(chunk);
  }
  VivariumPlayer.engine = { wasm: await unpack(document.querySelector("[data-wasm]")!), chunks };
  definePlayer();
}

void start();
