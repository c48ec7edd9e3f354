import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Editor } from "../editor/editor.tsx";
import { PointingContext, type Pointing, type SourceFile } from "../editor/pointing.ts";
import { RulesBanner } from "../lab/banner.tsx";
import type { Controller } from "../state/controller.ts";
import { MAIN_FILE } from "../state/state.ts";
import { Store } from "../state/store.ts";
import { Console } from "./console.tsx";
import { Button } from "./button.tsx";
import { Inspector } from "./inspector.tsx";
import { InstructionView } from "./instruction.tsx";
import { LatePane } from "./late-panes.tsx";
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
  /** The Python source on show, if it is not main.py. */
  shown?: SourceFile;
  aroundOutput?: (printout: VNode) => VNode;
  aboveTraceback?: VNode;
  belowOutput?: VNode;
  besideProblem?: VNode;
  besideRules?: VNode;
  besideThreads?: VNode;
  belowPanes?: VNode;
}

/** Lays the views out and connects them to a controller. */
export function Workbench({
  controller,
  slots = {},
  compact,
  readOnly,
  hidden,
  tablesOnly,
  diagramTools = true,
  latePanes = ["canvas", "threads"],
}: {
  controller: Controller;
  slots?: Slots;
  /** Leaves out the rarer controls and the drawer of panels. */
  compact?: boolean;
  readOnly?: boolean;
  /** Names of variables to leave out. */
  hidden?: readonly string[];
  tablesOnly?: boolean;
  diagramTools?: boolean;
  /** The panes that may appear when a program needs them. */
  latePanes?: readonly ("canvas" | "threads")[];
}): VNode {
  const { aroundEditor = (editor) => editor } = slots;
  const state = useStore(controller.store);
  const { snapshot, error } = state;
  const [pointing] = useState(() => new Store<Pointing>({}));
  useLayoutEffect(() => pointing.update({ pointed: undefined }), [snapshot]);
  const { shown = { file: MAIN_FILE, source: state.source } } = slots;
  const canTrace = state.loaded && snapshot !== undefined;
  const describesSource = state.shownSource === state.source;
  const views = (
    <div class="workbench">
      {state.problem && (
        <div class="problem">
          <p role="alert">{state.problem}</p>
          {slots.besideProblem}
          <Button label="Dismiss" icon="close" iconOnly onPress={() => controller.report()} />
        </div>
      )}
      <RulesBanner rules={state.rules} aside={slots.besideRules} />
      <Transport state={state} controller={controller} compact={compact} />
      <div class="panes">
        <Pane kind="code" title={MAIN_FILE} tabs={slots.tabs} aside={<Status state={state} />}>
          {aroundEditor(
            <Editor
              source={state.source}
              readOnly={readOnly}
              snapshot={describesSource ? snapshot : undefined}
              error={describesSource ? error : undefined}
              breakpoints={state.breakpoints}
              onBreakpoints={(file, lines) => controller.setBreakpoints(file, lines)}
              onEdit={(source) => controller.edit(source)}
            />,
          )}
        </Pane>
        <Pane
          kind="output"
          title="Output"
          aside={
            error &&
            canTrace &&
            snapshot.step > 0 && (
              <Button
                label="Go to the step that failed"
                icon="back"
                onPress={() => controller.trace({ to: "error" })}
              />
            )
          }
        >
          <Console
            output={state.output}
            error={error}
            advice={slots.aboveTraceback}
            around={slots.aroundOutput}
            prompt={state.prompt}
            onAnswer={(line) => controller.answer(line)}
            onText={
              canTrace
                ? (stream, offset) => controller.trace({ to: "output", stream, offset })
                : undefined
            }
          />
          {slots.belowOutput}
        </Pane>
        <div class="side">
          {latePanes.map((kind) => (
            <LatePane
              key={kind}
              {...{ kind, controller, state, hidden }}
              aside={slots.besideThreads}
            />
          ))}
          <Pane kind="memory" title="Variables">
            {state.granularity === "instruction" && snapshot && (
              <InstructionView instruction={snapshot.instruction} />
            )}
            <Memory
              selectedFrame={state.frame}
              onFrame={compact ? undefined : (frame) => controller.store.update({ frame })}
              onVariable={
                canTrace
                  ? (frame, name) => controller.trace({ to: "change", frame, name })
                  : undefined
              }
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
            {!compact && (
              <Inspector
                controller={controller}
                state={state}
                shown={shown}
                onPoint={(span) => pointing.update({ pointed: span && { file: shown.file, span } })}
              />
            )}
          </Pane>
        </div>
      </div>
      {slots.belowPanes}
    </div>
  );
  return <PointingContext value={pointing}>{views}</PointingContext>;
}
