import type { Controller } from "../state/controller.ts";

/** In the syntax of `aria-keyshortcuts`. */
export const SHORTCUTS = {
  run: "Control+Enter",
  stop: "Escape",
  stepBack: "Alt+,",
  stepForward: "Alt+.",
  start: "Alt+Shift+,",
  end: "Alt+Shift+.",
  over: "F10",
  out: "Shift+F11",
  nextBreakpoint: "F8",
  previousBreakpoint: "Shift+F8",
  play: "Alt+P",
} as const;

export type Action = keyof typeof SHORTCUTS;

/** What the keys and the buttons do. */
export const ACTIONS: Record<Action, (controller: Controller) => void> = {
  run: (controller) => controller.run(),
  stop: (controller) => controller.stop(),
  stepBack: (controller) => controller.stepBack(),
  stepForward: (controller) => controller.stepForward(),
  start: (controller) => controller.seek(0),
  end: (controller) => controller.seek(Infinity),
  over: (controller) => controller.travel("over"),
  out: (controller) => controller.travel("out"),
  nextBreakpoint: (controller) => controller.travel("breakpoint"),
  previousBreakpoint: (controller) => controller.travel("breakpoint", true),
  play: (controller) => controller.togglePlaying(),
};

// By position, because Option changes the character on a Mac.
const KEY_AT: Partial<Record<string, string>> = { Comma: ",", Period: ".", KeyP: "P" };

function actionFor(event: KeyboardEvent): Action | undefined {
  const { key, code, altKey, ctrlKey, metaKey, shiftKey } = event;
  // AltGr arrives as Control+Alt, and types a character.
  const pressed = [
    (ctrlKey || metaKey) && "Control",
    altKey && "Alt",
    shiftKey && "Shift",
    KEY_AT[code] ?? key,
  ];
  const name = pressed.filter(Boolean).join("+");
  return (Object.keys(SHORTCUTS) as Action[]).find((action) => SHORTCUTS[action] === name);
}

/** Handles the shortcuts for keys pressed anywhere inside `scope`. */
export function listenForShortcuts(scope: HTMLElement, controller: Controller): void {
  const handle = (event: KeyboardEvent): void => {
    const action = actionFor(event);
    if (!action || event.isComposing) return;
    if (action === "stop") {
      // Escape goes on to the editor, where it frees the Tab key.
      const { activity, playing } = controller.store.value;
      if (activity !== "idle" || playing) controller.stop();
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    ACTIONS[action](controller);
  };
  // Capturing comes before the editor's own use of Control+Enter.
  scope.addEventListener("keydown", handle, { capture: true });
}
