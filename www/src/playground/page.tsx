import type { VNode } from "preact";
import { Advice } from "../advice/advice.tsx";
import { changedRules } from "../engine/rules.ts";
import { Panels, Tabs } from "../files/tabs.tsx";
import { ReplField } from "../repl/field.tsx";
import { ReplLog } from "../repl/log.tsx";
import { Button } from "../views/button.tsx";
import { useStore } from "../views/use-store.ts";
import { Workbench, type Slots } from "../views/workbench.tsx";
import type { Playground } from "./playground.ts";

/** The workbench, with what the playground adds to it. */
export function Page({ playground }: { playground: Playground }): VNode {
  const { controller, workspace, repl } = playground;
  const { notice, unsaved } = useStore(playground.store);
  const state = useStore(controller.store);
  useStore(workspace.store);

  const failed = workspace.tabs.find(({ id }) => id === state.error?.file);
  const { kind, name, content } = workspace.activeTab;
  const slots: Slots = {
    shown:
      typeof content !== "string"
        ? undefined
        : kind === "entry"
          ? repl.entryAt(content, state.snapshot)
          : name.endsWith(".py")
            ? { file: name, source: content }
            : undefined,
    tabs: <Tabs workspace={workspace} />,
    aroundEditor: (main) => (
      <Panels
        workspace={workspace}
        repl={repl}
        state={state}
        main={main}
        onBreakpoints={(file, lines) => controller.setBreakpoints(file, lines)}
      />
    ),
    aroundOutput: (printout) => <ReplLog repl={repl} state={state} printout={printout} />,
    aboveTraceback: state.error && (
      <Advice
        key={state.runs}
        error={state.error}
        source={typeof failed?.content === "string" ? failed.content : undefined}
        onEdit={(text) => failed && workspace.edit(failed.name, text)}
      />
    ),
    belowOutput: <ReplField repl={repl} state={state} />,
    besideRules: <Button label="Compare" icon="steps" onPress={() => void playground.compare()} />,
    besideThreads: (
      <label>
        <input
          type="checkbox"
          checked={state.rules?.switching === "instruction"}
          onChange={({ currentTarget: { checked } }) =>
            controller.setRules(
              changedRules({ ...state.rules, switching: checked ? "instruction" : "turn" }),
            )
          }
        />
        Switch anywhere
      </label>
    ),
    besideProblem: state.crash && (
      <Button
        label="Get a link that reproduces it"
        icon="share"
        onPress={() => void playground.share()}
      />
    ),
  };
  return (
    <>
      {unsaved && (
        <div class="problem">
          <p role="alert">{unsaved}</p>
        </div>
      )}
      {notice && (
        <div class="problem">
          <p role="alert">{notice}</p>
          <Button label="Dismiss" icon="close" iconOnly onPress={() => playground.notify()} />
        </div>
      )}
      <Workbench controller={controller} slots={slots} />
    </>
  );
}
