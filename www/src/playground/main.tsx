// The playground page. Only this folder touches the document, the window and the address bar.
import { render } from "preact";
import { createSession } from "../engine/index.ts";
import welcome from "../examples/welcome.py?raw";
import { Controller } from "../state/controller.ts";
import { listenForShortcuts } from "../views/shortcuts.ts";
import { Workbench } from "../views/workbench.tsx";
import { readLink } from "./link.ts";

const controller = new Controller(createSession, welcome);

function openLink(): void {
  const link = readLink(location.hash);
  if (!link) return;
  if ("source" in link) controller.open(link.source);
  else controller.report(link.problem);
}

openLink();
addEventListener("hashchange", openLink);
listenForShortcuts(document.body, controller);
render(<Workbench controller={controller} />, document.querySelector("main")!);
controller.warmUp();
