// Starts the playground, and connects it to the window and the address bar.
import { render } from "preact";
import { keepForOffline } from "../offline/register.ts";
import { listenForShortcuts } from "../views/shortcuts.ts";
import { Page } from "./page.tsx";
import { Playground } from "./playground.ts";
import { Toolbar } from "./toolbar.tsx";

const playground = new Playground();

function holdsFiles({ dataTransfer }: DragEvent): boolean {
  return dataTransfer?.types.includes("Files") ?? false;
}

addEventListener("dragover", (event) => holdsFiles(event) && event.preventDefault());
// Capturing comes before the editor, which would paste the file's text.
addEventListener(
  "drop",
  (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    void playground.openFiles(Array.from(event.dataTransfer!.files));
  },
  { capture: true },
);
addEventListener("beforeunload", (event) => {
  if (playground.store.value.unsaved) event.preventDefault();
});

// Another tab has deleted the draft that is open in this one.
addEventListener("storage", ({ key, newValue }) => {
  const own = playground.drafts.key;
  if (own && newValue === null && (key ?? own) === own) playground.save();
});

// Not a top-level await: the parts that load late import this module.
void playground.start().then(() => {
  render(<Toolbar playground={playground} />, document.querySelector(".toolbar")!);
  render(<Page playground={playground} />, document.querySelector("main")!);
  listenForShortcuts(document.body, playground.controller);
  void keepForOffline(playground.controller.store);
});
addEventListener("hashchange", () => void playground.openLink());
