import type { VNode } from "preact";
import { Editor } from "../editor/editor.tsx";
import type { Controller } from "../state/controller.ts";
import { MAIN_FILE } from "../state/state.ts";
import { Console } from "./console.tsx";
import { Button } from "./button.tsx";
import { Memory } from "./memory.tsx";
import { Pane } from "./pane.tsx";
import { Status } from "./status.tsx";
import { Transport } from "./transport.tsx";
import { useStore } from "./use-store.ts";

/** Lays the views out and connects them to a controller. */
export function Workbench({ controller }: { controller: Controller }): VNode {
  const state = useStore(controller.store);
  const { snapshot, error } = state;
  const describesSource = state.shownSource === state.source;
  return (
    <div class="workbench">
      {state.problem && (
        <div class="problem">
          <p role="alert">{state.problem}</p>
          <Button label="Dismiss" icon="close" iconOnly onPress={() => controller.report()} />
        </div>
      )}
      <Transport state={state} actions={controller} />
      <div class="panes">
        <Pane kind="code" title={MAIN_FILE} aside={<Status state={state} />}>
          <Editor
            source={state.source}
            snapshot={describesSource ? snapshot : undefined}
            error={describesSource ? error : undefined}
            onEdit={(source) => controller.edit(source)}
          />
        </Pane>
        <Pane kind="output" title="Output">
          <Console
            output={state.output}
            error={error}
            prompt={state.prompt}
            onAnswer={(line) => controller.answer(line)}
          />
        </Pane>
        <Pane kind="memory" title="Variables">
          <Memory snapshot={snapshot} previous={state.previous} />
        </Pane>
      </div>
    </div>
  );
}
