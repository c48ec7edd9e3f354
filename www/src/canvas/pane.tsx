// The pane that shows the turtle's window and the pictures.
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Picture } from "../engine/index.ts";
import { awaitsViewer } from "../state/state.ts";
import type { LatePaneProps } from "../views/late-panes.tsx";
import { useStyles } from "../views/late-styles.ts";
import { Pane } from "../views/pane.tsx";
import css from "./canvas.css?inline";
import { imageType, saveAll } from "./save.ts";
import { Window } from "./window.tsx";
import { describe, nameOf } from "./words.ts";

const DEFAULT_TITLE = "Python Turtle Graphics";
/** Up to this size, a picture is enlarged without smoothing, so that its pixels show. */
const SMALL_PICTURE = 200;

function Pixels({ picture }: { picture: Picture }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { title, width, height, pixels } = picture;
  useLayoutEffect(() => {
    const image = new ImageData(width, height);
    const { data } = image;
    for (let from = 0, to = 0; to < data.length; to++) {
      data[to] = to % 4 === 3 ? 255 : pixels[from++]!;
    }
    canvas.current!.getContext("2d")!.putImageData(image, 0, 0);
  }, [picture]);
  return (
    <figure class="surface">
      <canvas
        ref={canvas}
        width={width}
        height={height}
        role="img"
        aria-label={nameOf(picture)}
        data-title={title}
        data-small={Math.max(width, height) <= SMALL_PICTURE}
      />
      {title && <figcaption>{title}</figcaption>}
    </figure>
  );
}

/** Within a run, the list of images only grows. */
function useAddresses(files: Uint8Array[], run: number): string[] {
  const addresses = useMemo(
    () =>
      files.map((file) =>
        URL.createObjectURL(new Blob([file as BlobPart], { type: imageType(file) })),
      ),
    [run, files.map(({ length }) => length).join()],
  );
  useEffect(() => () => addresses.forEach((address) => URL.revokeObjectURL(address)), [addresses]);
  return addresses;
}

export function CanvasPane({ controller, state }: LatePaneProps): VNode {
  const surfaces = useRef<HTMLDivElement>(null);
  useStyles(surfaces, css);
  const [showsWords, setShowsWords] = useState(false);
  const canvas = state.liveCanvas ?? state.snapshot?.canvas;
  const { window, pictures = [] } = canvas ?? {};
  const images = useAddresses(window?.images ?? [], state.runs);
  const isLive = state.activity !== "idle" && state.liveCanvas !== undefined;
  const isAnimated = isLive && state.activity === "running" && window?.events.length === 0;
  // Unless the user has chosen, a game gets the variables' room while it is played.
  const [chosenLarge, setLarge] = useState<boolean>();
  const isLarge = chosenLarge ?? (isLive && Boolean(window?.events.length));
  const save = (format: "png" | "svg"): VNode => (
    <button
      type="button"
      aria-label={`Save the canvas as ${format.toUpperCase()}`}
      onClick={() =>
        void saveAll(surfaces.current!, format, images, window?.images ?? []).catch(() =>
          controller.report("The canvas could not be saved."),
        )
      }
    >
      {format.toUpperCase()}
    </button>
  );
  const tools = (
    <div class="pane-tools">
      {awaitsViewer(state) ? (
        <button type="button" onClick={() => controller.send({ type: "close" })}>
          Close window
        </button>
      ) : (
        isAnimated && (
          <button type="button" onClick={() => controller.hurry()}>
            Skip animation
          </button>
        )
      )}
      <button type="button" aria-expanded={showsWords} onClick={() => setShowsWords(!showsWords)}>
        In words
      </button>
      <button
        type="button"
        class="enlarger"
        data-large={isLarge}
        onClick={() => setLarge(!isLarge)}
      >
        {isLarge ? "Shrink" : "Enlarge"}
      </button>
      {canvas && save("png")}
      {window && save("svg")}
    </div>
  );
  const title = window?.title && window.title !== DEFAULT_TITLE ? window.title : "Canvas";
  return (
    <Pane kind="canvas pane-late" title={title} aside={tools}>
      {showsWords && canvas && (
        <ul class="canvas-words" aria-label="The canvas in words" tabIndex={0}>
          {describe(canvas).map((line) => (
            <li>{line}</li>
          ))}
        </ul>
      )}
      <div class="surfaces" ref={surfaces} tabIndex={pictures.length > 1 ? 0 : undefined}>
        {window && (
          <Window
            key={state.runs}
            window={window}
            images={images}
            send={isLive ? (event) => controller.send(event) : undefined}
          />
        )}
        {pictures.map((picture) => (
          <Pixels key={picture.title} picture={picture} />
        ))}
        {!canvas && <p class="pane-note">Nothing has been drawn yet.</p>}
      </div>
    </Pane>
  );
}
