// player.js: defines <vivarium-player>.
import { definePlayer } from "./element.tsx";

export { VivariumPlayer, type Arrival } from "./element.tsx";
export { embedSnippet, type Embedding } from "./snippet.ts";

definePlayer();
