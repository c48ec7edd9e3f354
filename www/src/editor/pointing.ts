// Links the panels and the editors: each says what the user is pointing at in it.
import { createContext } from "preact";
import type { Span } from "../engine/index.ts";
import { Store } from "../state/store.ts";

export interface SourceFile {
  file: string;
  source: string;
}

export interface Pointing {
  /** The source of what is pointed at in a panel. */
  pointed?: { file: string; span: Span };
  /** The character under the pointer, or after the caret, in an editor. */
  visited?: { file: string; line: number; column: number };
}

export const PointingContext = createContext(new Store<Pointing>({}));
