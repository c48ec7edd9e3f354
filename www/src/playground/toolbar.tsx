// The masthead's menus, and Share.
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { download } from "../files/disk.ts";
import { RulesMenu } from "../lab/menu.tsx";
import { Button } from "../views/button.tsx";
import { useStore } from "../views/use-store.ts";
import { EXAMPLES, type ExampleGroup } from "./examples.ts";
import { Menu } from "./menu.tsx";
import type { Playground } from "./playground.ts";

interface Props {
  playground: Playground;
  close: () => void;
}

interface ItemProps {
  close?: () => void;
  onPress: () => void;
  children: ComponentChildren;
}

function Item({ close, onPress, children }: ItemProps): VNode {
  const onClick = (): void => {
    close?.();
    onPress();
  };
  return (
    <button type="button" class="menu-item" onClick={onClick}>
      {children}
    </button>
  );
}

/** Asks for the name of a new file, or a new name for the file `from`. */
function NameForm({ playground, close, from }: Props & { from?: string }): VNode {
  const field = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState<string>();
  useLayoutEffect(() => {
    field.current!.value = from ?? "";
    field.current!.focus();
  }, []);
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    const refusal = playground.workspace.name(field.current!.value.trim(), from);
    if (refusal) setProblem(refusal);
    else close();
  };
  return (
    <form class="menu-form" onSubmit={onSubmit}>
      <label>
        File name
        <input
          ref={field}
          required
          placeholder="helper.py"
          autocapitalize="off"
          spellcheck={false}
        />
      </label>
      {problem && <p role="alert">{problem}</p>}
      <button class="button" aria-disabled={false}>
        <span>{from === undefined ? "Create" : "Rename"}</span>
      </button>
    </form>
  );
}

function FileItems({ playground, close, onOpen }: Props & { onOpen: () => void }): VNode {
  const [naming, setNaming] = useState<{ from?: string }>();
  if (naming) return <NameForm playground={playground} close={close} from={naming.from} />;
  const { workspace } = playground;
  const { kind, name, content } = workspace.activeTab;
  return (
    <>
      <Item close={close} onPress={() => playground.choose({ source: "", files: {} })}>
        New program
      </Item>
      <Item onPress={() => setNaming({})}>New file…</Item>
      <Item close={close} onPress={onOpen}>
        Open files…
      </Item>
      {kind !== "entry" && (
        <Item close={close} onPress={() => download(name, content)}>
          Download {name}
        </Item>
      )}
      {kind === "file" && (
        <>
          <Item onPress={() => setNaming({ from: name })}>Rename {name}…</Item>
          <Item
            close={close}
            onPress={() => confirm(`Delete “${name}”?`) && workspace.remove(name)}
          >
            Delete {name}
          </Item>
        </>
      )}
    </>
  );
}

/** The course's programs are downloaded when the menu first opens. */
function ExampleItems({ playground, close }: Props): VNode {
  const [lessons, setLessons] = useState<ExampleGroup[]>([]);
  const [unfolded, setUnfolded] = useState<string>();
  useLayoutEffect(() => {
    void playground.attempt(async () =>
      setLessons((await import("virtual:course-examples")).default),
    );
  }, []);
  return (
    <>
      {EXAMPLES.map(({ title, load }) => (
        <Item
          close={close}
          onPress={() => void playground.attempt(async () => playground.choose(await load()))}
        >
          {title}
        </Item>
      ))}
      <p>
        From <a href="course/">the course</a>
      </p>
      {lessons.map(({ id, title, examples }) => (
        <div key={id} class="lesson" role="group" aria-label={title}>
          <button
            type="button"
            class="menu-item"
            aria-expanded={id === unfolded}
            onClick={() => setUnfolded(id === unfolded ? undefined : id)}
          >
            {title}
          </button>
          {id === unfolded &&
            examples.map(({ title, link }) => (
              <Item close={close} onPress={() => playground.chooseLink(link)}>
                {title}
              </Item>
            ))}
        </div>
      ))}
    </>
  );
}

function DraftItems({ playground, close }: Props): VNode {
  const { drafts } = playground;
  const [list, setList] = useState(() => drafts.list());
  const remove = (key: string, title: string): void => {
    if (!confirm(`Delete the draft “${title}”?`)) return;
    drafts.delete(key);
    if (playground.store.value.unsaved) playground.save();
    setList(drafts.list());
  };
  return (
    <>
      {list.length === 0 && <p>What you type is saved here, in this browser.</p>}
      {list.map(({ key, savedAt, program }) => {
        const title = /\S.{0,60}/u.exec(program.source)?.[0] ?? "(empty)";
        const isOpen = key === drafts.key;
        return (
          <div key={key} class="draft">
            <Item close={close} onPress={() => isOpen || playground.choose(program)}>
              <code>{title}</code>
              <small>
                {new Date(savedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
                {isOpen && " · open now"}
              </small>
            </Item>
            {!isOpen && (
              <Button
                label={`Delete ${title}`}
                icon="close"
                iconOnly
                onPress={() => remove(key, title)}
              />
            )}
          </div>
        );
      })}
    </>
  );
}

function Rules({ playground: { controller } }: { playground: Playground }): VNode {
  const { rules } = useStore(controller.store);
  return (
    <RulesMenu label="Rules" rules={rules} onChange={(chosen) => controller.setRules(chosen)} />
  );
}

export function Toolbar({ playground }: { playground: Playground }): VNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Menu label="File">
        {(close) => (
          <FileItems playground={playground} close={close} onOpen={() => picker.current!.click()} />
        )}
      </Menu>
      <Menu label="Examples">
        {(close) => <ExampleItems playground={playground} close={close} />}
      </Menu>
      <Menu label="Drafts">{(close) => <DraftItems playground={playground} close={close} />}</Menu>
      <Rules playground={playground} />
      <Button label="Share" icon="share" onPress={() => void playground.share()} />
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          void playground.openFiles(Array.from(currentTarget.files!));
          currentTarget.value = "";
        }}
      />
    </>
  );
}
