import type { VNode } from "preact";
import { Editor } from "../editor/editor.tsx";
import { RulesBanner } from "../lab/banner.tsx";
import type { Controller } from "../state/controller.ts";
import { MAIN_FILE } from "../state/state.ts";
import { Console } from "./console.tsx";
import { Button } from "./button.tsx";
import { Memory } from "./memory.tsx";
import { Pane } from "./pane.tsx";
import { Status } from "./status.tsx";
import { Transport } from "./transport.tsx";
import { useStore } from "./use-store.ts";

/** What a page can add to the views. */
export interface Slots {
  /** In the code pane's title bar. */
  tabs?: VNode;
  /** Puts other files beside the editor of main.py. */
  aroundEditor?: (editor: VNode) => VNode;
  aroundOutput?: (printout: VNode) => VNode;
  aboveTraceback?: VNode;
  belowOutput?: VNode;
  besideProblem?: VNode;
  besideRules?: VNode;
  belowPanes?: VNode;
}

/** Lays the views out and connects them to a controller. */
export function Workbench({
  controller,
  slots = {},
  readOnly,
  hidden,
  tablesOnly,
  diagramTools = true,
}: {
  controller: Controller;
  slots?: Slots;
  readOnly?: boolean;
  /** Names of variables to leave out. */
  hidden?: readonly string[];
  tablesOnly?: boolean;
  diagramTools?: boolean;
}): VNode {
  const { aroundEditor = (editor) => editor } = slots;
  const state = useStore(controller.store);
  const { snapshot, error } = state;
  const describesSource = state.shownSource === state.source;
  return (
    <div class="workbench">
      {state.problem && (
        <div class="problem">
          <p role="alert">{state.problem}</p>
          {slots.besideProblem}
          <Button label="Dismiss" icon="close" iconOnly onPress={() => controller.report()} />
        </div>
      )}
      <RulesBanner rules={state.rules} aside={slots.besideRules} />
      <Transport state={state} actions={controller} />
      <div class="panes">
        <Pane kind="code" title={MAIN_FILE} tabs={slots.tabs} aside={<Status state={state} />}>
          {aroundEditor(
            <Editor
              source={state.source}
              readOnly={readOnly}
              snapshot={describesSource ? snapshot : undefined}
              error={describesSource ? error : undefined}
              onEdit={(source) => controller.edit(source)}
            />,
          )}
        </Pane>
        <Pane kind="output" title="Output">
          <Console
            output={state.output}
            error={error}
            advice={slots.aboveTraceback}
            around={slots.aroundOutput}
            prompt={state.prompt}
            onAnswer={(line) => controller.answer(line)}
          />
          {slots.belowOutput}
        </Pane>
        <Pane kind="memory" title="Variables">
          <Memory
            tablesOnly={tablesOnly}
            hidden={hidden}
            snapshot={snapshot}
            previous={state.previous}
            switches={state.diagram}
            onSwitches={
              diagramTools ? (diagram) => controller.store.update({ diagram }) : undefined
            }
            expand={(...range) => controller.expand(...range)}
          />
        </Pane>
      </div>
      {slots.belowPanes}
    </div>
  );
}
