// What a program has drawn, and what a viewer can do to it. `core/python/_scene.py` holds the data.

/** Colours are "#rrggbb", or "" for none. On the canvas, y goes down, so it is the turtle's negated. */
export interface CanvasItem {
  kind: "line" | "polygon" | "rectangle" | "oval" | "text" | "image";
  /** x and y by turns. A rectangle or an oval has two corners, and text or an image one place. */
  points: number[];
  /** The colour of a line or of text, or the inside of a shape. */
  fill?: string;
  outline?: string;
  width?: number;
  text?: string;
  font?: { family: string; size: number; styles: string[] };
  /** Which side or corner lies at the place, as on a compass: "sw", for instance. */
  anchor?: string;
  /** An index into the window's `images`, and that image's width and height. */
  image?: number;
  size?: [number, number];
  /** Set on the shape of a turtle itself: its position, as the program sees it. */
  turtle?: [number, number];
}

export interface TurtleWindow<Bytes = Uint8Array> {
  title: string;
  width: number;
  height: number;
  /** Whether the program chose that size. */
  isSized: boolean;
  /** The left, top, right and bottom of the part of the canvas that the window is centred on. */
  region: [number, number, number, number];
  background: string;
  /** From the bottom up. */
  items: CanvasItem[];
  /** GIF or PNG files. */
  images: Bytes[];
  /** Pairs of a colour and the name that the program gave for it. */
  colorNames: [string, string][];
  /** The events that have handlers. "hover" is a "mousemove" with no button down. */
  events: (CanvasEvent["type"] | "hover")[];
  /** The program is in `done()` or `mainloop()`. */
  canClose: boolean;
}

export interface Picture<Bytes = Uint8Array> {
  title: string;
  width: number;
  height: number;
  /** Red, green and blue, row by row. */
  pixels: Bytes;
}

export interface Canvas<Bytes = Uint8Array> {
  window?: TurtleWindow<Bytes>;
  pictures: Picture<Bytes>[];
}

export type CanvasEvent =
  /** `key` is as in a `KeyboardEvent`. */
  | { type: "keydown" | "keyup"; key: string }
  /** The left button is 1, the right is 3, and none is 0. */
  | { type: "mousedown" | "mouseup" | "mousemove"; x: number; y: number; button?: number }
  | { type: "close" };
