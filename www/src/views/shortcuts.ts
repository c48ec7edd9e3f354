import type { Controller } from "../state/controller.ts";

/** In the syntax of `aria-keyshortcuts`. */
export const SHORTCUTS = {
  run: "Control+Enter",
  stop: "Escape",
  stepBack: "Alt+,",
  stepForward: "Alt+.",
} as const;

function actionFor(event: KeyboardEvent): keyof typeof SHORTCUTS | undefined {
  if (event.key === "Escape") return "stop";
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) return "run";
  // AltGr arrives as Control+Alt, and types a character.
  if (!event.altKey || event.ctrlKey) return undefined;
  // By position, because Option changes the character on a Mac.
  if (event.code === "Comma") return "stepBack";
  if (event.code === "Period") return "stepForward";
  return undefined;
}

/** Handles the shortcuts for keys pressed anywhere inside `scope`. */
export function listenForShortcuts(scope: HTMLElement, controller: Controller): void {
  const handle = (event: KeyboardEvent): void => {
    const action = actionFor(event);
    if (!action || event.isComposing) return;
    if (action === "stop") {
      // Escape goes on to the editor, where it frees the Tab key.
      if (controller.store.value.activity !== "idle") controller.stop();
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    controller[action]();
  };
  // Capturing comes before the editor's own use of Control+Enter.
  scope.addEventListener("keydown", handle, { capture: true });
}
