import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Editor } from "../editor/editor.tsx";
import type { Repl } from "../repl/repl.ts";
import type { State } from "../state/state.ts";
import { formatCount } from "../views/format.ts";
import type { Tab, Workspace } from "./workspace.ts";

export function Tabs({ workspace }: { workspace: Workspace }): VNode {
  const { tabs, activeTab } = workspace;
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const tab = list.current!.querySelector<HTMLElement>("[aria-selected=true]")!;
    list.current!.scrollLeft = tab.offsetLeft - (list.current!.clientWidth - tab.offsetWidth) / 2;
    if (list.current!.matches(":focus-within")) tab.focus();
  }, [activeTab.id]);

  const onKeyDown = ({ key }: KeyboardEvent): void => {
    const at = tabs.findIndex(({ id }) => id === activeTab.id);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[key];
    if (to !== undefined) workspace.select(tabs.at(to)!.id);
  };
  return (
    <div ref={list} class="tabs" role="tablist" aria-label="Files" onKeyDown={onKeyDown}>
      {tabs.map(({ id, kind, name }) => (
        <button
          key={id}
          type="button"
          role="tab"
          aria-selected={id === activeTab.id}
          tabIndex={id === activeTab.id ? 0 : -1}
          onClick={() => workspace.select(id)}
        >
          {name}
          {kind === "written" && <small> written</small>}
        </button>
      ))}
    </div>
  );
}

interface Props {
  workspace: Workspace;
  repl: Repl;
  state: State;
  onBreakpoints: (file: string, lines: number[]) => void;
  /** The editor of main.py. */
  main: VNode;
}

/** The user's files keep their editors while hidden, so that undo survives a change of tab. */
export function Panels({ workspace, repl, state, main, onBreakpoints }: Props): VNode {
  const { tabs, activeTab } = workspace;
  const { snapshot, error } = state.loaded || !state.snapshot ? state : ({} as Partial<State>);

  function panelOf({ kind, name, content }: Tab): VNode {
    if (kind === "main") return main;
    if (typeof content !== "string") {
      return (
        <p class="binary">
          This file holds {formatCount(content.length)} bytes that are not UTF-8 text. The program
          reads them as they are.
        </p>
      );
    }
    const { file, source } =
      kind === "entry" ? repl.entryAt(content, snapshot) : { file: name, source: content };
    return (
      <Editor
        file={file}
        source={source}
        readOnly={kind !== "file"}
        snapshot={snapshot}
        error={error}
        breakpoints={state.breakpoints}
        onBreakpoints={onBreakpoints}
        onEdit={(text) => kind === "file" && workspace.edit(name, text)}
      />
    );
  }

  return (
    <>
      {tabs
        .filter(({ id, kind }) => id === activeTab.id || kind === "main" || kind === "file")
        .map((tab) => (
          <div
            key={tab.kind === "main" ? "" : `${workspace.store.value.generation} ${tab.id}`}
            class="panel"
            role="tabpanel"
            aria-label={tab.name}
            hidden={tab.id !== activeTab.id}
          >
            {panelOf(tab)}
          </div>
        ))}
    </>
  );
}
