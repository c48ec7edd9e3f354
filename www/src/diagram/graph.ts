// What to draw: a snapshot as nodes with fields, some of which point to other nodes.
import type { Entry, Frame, HeapObject, Snapshot, Value, Variable } from "../engine/index.ts";
import { formatCount, frameTitle } from "../views/format.ts";
import type { Switches } from "./switches.ts";

export interface Field {
  /** Unique in the graph. */
  id: string;
  label: string;
  value: Value;
  role: Entry["role"] | "returned";
  /** The node that it points to. */
  target?: string;
  /** The kind of definition that it holds, if that needs no box. */
  plain?: string;
  /** The target is the closure cell that holds the value. */
  shared?: boolean;
  /** Small print beside the arrow's dot. */
  hint?: string;
  /** Of a variable that is not simply its frame's. */
  scope?: string;
  changed: boolean;
}

export interface Node {
  id: string;
  kind: HeapObject["kind"] | "atom";
  type: string;
  title: string;
  notes: string[];
  fields: Field[];
  /** How many entries are drawn, and how many follow them. */
  shown: number;
  omitted: number;
  /** The node of its class, while types are shown. */
  class?: string;
  /** It is new, or something other than a field has changed. */
  changed: boolean;
}

export interface Table {
  depth: number;
  frame: Frame;
  title: string;
  active: boolean;
  fields: Field[];
}

export interface Graph {
  tables: Table[];
  omittedFrames: number;
  nodes: Map<string, Node>;
}

/** How many entries of an object have been asked for, by ref. A field's id asks for its whole text. */
export type Opened = ReadonlyMap<string, number>;

export interface Subject {
  snapshot: Snapshot;
  previous?: Snapshot;
  switches: Switches;
  opened: Opened;
  hidden?: readonly string[];
  tablesOnly?: boolean;
}

type Slot = Pick<Entry, "value" | "cell" | "owner">;

const ENTRIES_AT_FIRST = 20;
/** The marks of a dataclass, an enumeration and a named tuple. */
const GENERATED = ["__dataclass_fields__", "_member_map_", "_fields"];
/** What `enum` and `functools.wraps` note in an object. */
const RECORDS = /^(_sort_order_|__(objclass|module|name|qualname|doc|annotate|type_params)__)$/;
const WRAPPERS = ["property", "classmethod", "staticmethod"];

function isSame(one: Value | undefined, other: Value): boolean {
  if (one?.ref !== other.ref || one?.type !== other.type) return false;
  return other.ref !== undefined || one.text === other.text;
}

/** Names an entry across steps. A set's items have no lasting places, so they go by value. */
function entryKey({ kind }: HeapObject, { role, key, keyValue, value }: Entry): string {
  return `${role} ${kind === "set" ? (value.ref ?? value.text) : (keyValue?.ref ?? key)}`;
}

function titleOf({ kind, type, name }: HeapObject): string {
  if (kind === "class") return `class ${name}`;
  if (name === undefined) return type;
  return `${kind === "function" || kind === "method" ? kind : type} ${name}`;
}

function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function notesOf({ length, state, line }: HeapObject): string[] {
  if (length !== undefined) return [length === 0 ? "empty" : counted(length, "item")];
  if (state === "suspended") return [`paused at line ${line}`];
  return state ? [state === "created" ? "not started" : state] : [];
}

/** Whether a key's text says all that there is to say about it. */
function isPlainKey({ ref, type, text }: Value): boolean {
  return ref === undefined || (["tuple", "frozenset"].includes(type) && !/[<…]/.test(text));
}

/** The cell that `super()` reads is the compiler's, and frames do not list it either. */
function isDrawn({ role, key }: Entry): boolean {
  return role !== "closure" || key !== "__class__";
}

class Builder {
  readonly nodes = new Map<string, Node>();
  readonly #subject: Subject;
  /** Nodes whose fields are still to be made. A queue, because a chain can be very long. */
  readonly #waiting: (() => void)[] = [];
  /** The function that made each cell which an inner function uses. */
  readonly #owners = new Map<string, string>();
  readonly #uses = new Map<string | undefined, number>();

  constructor(subject: Subject) {
    this.#subject = subject;
    const { frames, objects, returned } = subject.snapshot;
    const slots: Slot[] = [
      ...frames.flatMap((frame) => frame.variables),
      ...Object.values(objects).flatMap((object) => object.entries),
      ...(returned ? [{ value: returned }] : []),
    ];
    for (const { value, cell, owner } of slots) {
      if (cell && owner) this.#owners.set(cell, owner);
      this.#uses.set(value.ref, (this.#uses.get(value.ref) ?? 0) + 1);
    }
  }

  table(frame: Frame, depth: number): Table {
    const { snapshot, previous, hidden } = this.#subject;
    // With frames left out, a place in the list no longer names the same frame at both steps.
    const comparable = depth === 0 || snapshot.omittedFrames === previous?.omittedFrames;
    const earlier = comparable ? previous?.frames[depth] : undefined;
    const before = earlier?.name === frame.name ? earlier.variables : [];
    const fields = frame.variables
      .filter(({ name }) => !hidden?.includes(name))
      .map((variable, index): Field => {
        const { name, scope, value } = variable;
        const old = before.find((other) => other.name === name && other.scope === scope);
        const changed = previous !== undefined && comparable && !isSame(old?.value, value);
        const id = `frame ${depth} ${index}`;
        const plain = this.#plainDefinition(frame, variable);
        return {
          id,
          label: name,
          role: "variable",
          scope,
          changed,
          plain,
          ...(plain ? { value } : this.#link(variable, name, changed)),
        };
      });
    const active = depth === snapshot.frames.length - 1 && snapshot.event !== "end";
    if (active && depth > 0 && snapshot.returned) {
      const label = snapshot.yields ? "yields" : "returns";
      const link = this.#link({ value: snapshot.returned }, label, false);
      fields.push({ id: label, label, role: "returned", changed: false, ...link });
    }
    return { depth, frame, title: frameTitle(frame), active, fields };
  }

  finish(): void {
    for (const fill of this.#waiting) fill();
  }

  #link(
    { value, cell }: Slot,
    name: string,
    changed: boolean,
  ): Pick<Field, "value" | "target" | "shared"> {
    if (this.#subject.tablesOnly) return { value };
    const owner = cell && this.#owners.get(cell);
    if (!owner) return { value, target: this.#target(value) };
    if (!this.nodes.has(cell)) {
      const node = this.#add(cell, "cell", "cell", "cell");
      node.notes.push(`from ${frameTitle({ name: owner })}`);
      const link = this.#link({ value }, name, changed);
      const old = this.#cellBefore(cell);
      node.fields.push({
        id: `${cell} 0`,
        label: name,
        role: "part",
        changed: old ? !isSame(old, value) : changed,
        ...link,
      });
    }
    return { value, target: cell, shared: true };
  }

  #cellBefore(cell: string): Value | undefined {
    const { frames = [], objects = {} } = this.#subject.previous ?? {};
    const holders: Slot[][] = [
      ...frames.map((frame) => frame.variables),
      ...Object.values(objects).map((object) => object.entries),
    ];
    for (const slots of holders) {
      for (const slot of slots) if (slot.cell === cell) return slot.value;
    }
    return undefined;
  }

  #add(id: string, kind: Node["kind"], type: string, title: string): Node {
    const node = {
      id,
      kind,
      type,
      title,
      notes: [],
      fields: [],
      shown: 0,
      omitted: 0,
      changed: false,
    };
    this.nodes.set(id, node);
    return node;
  }

  #target(value: Value): string | undefined {
    const { snapshot, switches } = this.#subject;
    if (value.ref !== undefined) {
      const object = snapshot.objects[value.ref];
      return object && this.#object(value.ref, object);
    }
    if (!switches.atoms) return undefined;
    const id = `atom ${value.type} ${value.twin ?? 0} ${value.text}`;
    if (!this.nodes.has(id)) {
      const node = this.#add(id, "atom", value.type, value.type);
      node.fields.push({ id: `${id} 0`, label: "", value, role: "part", changed: false });
      if (switches.types) node.class = this.#class(`class ${value.type}`, value.type);
    }
    return id;
  }

  /** A snapshot holds a class only if some value refers to it. Otherwise its name has to do. */
  #class(ref: string, name: string): string {
    const object = this.#subject.snapshot.objects[ref];
    if (object) return this.#object(ref, object);
    if (!this.nodes.has(ref)) this.#add(ref, "class", "type", `class ${name}`);
    return ref;
  }

  #object(ref: string, object: HeapObject): string {
    if (this.nodes.has(ref)) return ref;
    const node = this.#add(ref, object.kind, object.type, titleOf(object));
    this.#waiting.push(() => this.#fill(node, object));
    return ref;
  }

  #fill(node: Node, object: HeapObject): void {
    const { previous, switches, opened } = this.#subject;
    const old = previous?.objects[node.id];
    const before = new Map(old?.entries.map((entry) => [entryKey(old, entry), entry.value]));
    const count = opened.get(node.id);
    const entries = count
      ? object.entries.slice(0, count)
      : object.entries
          .filter((entry) => !this.#isMachinery(object, entry))
          .slice(0, ENTRIES_AT_FIRST);
    const names = this.#fieldNames(object);
    node.shown = entries.length;
    node.omitted = object.entries.length - entries.length + (object.omitted ?? 0);
    node.notes = notesOf(object);
    if (switches.counts && object.references) node.notes.push(counted(object.references, "ref"));
    if (switches.types) node.class = this.#class(object.class, object.type);
    node.changed =
      previous !== undefined &&
      (!old ||
        old.length !== object.length ||
        old.state !== object.state ||
        old.line !== object.line);

    const add = (
      label: string,
      role: Entry["role"],
      changed: boolean,
      link: Pick<Field, "value" | "hint">,
    ): void => {
      node.fields.push({ id: `${node.id} ${node.fields.length}`, label, role, changed, ...link });
    };
    for (const entry of entries.filter(isDrawn)) {
      const { key, keyValue, role, value } = entry;
      const earlier = before.get(entryKey(object, entry));
      // What the last snapshot left out may have been there all along.
      const changed = earlier ? !isSame(earlier, value) : old !== undefined && !old.omitted;
      const link =
        object.kind === "class" && this.#isPlain(value)
          ? { value }
          : this.#link(entry, key, changed);
      if (keyValue && !isPlainKey(keyValue)) {
        add("key", role, changed && !earlier, this.#link({ value: keyValue }, key, false));
        add("value", role, changed, link);
      } else if (role === "base") add("inherits", role, changed, { ...link, hint: key });
      else if ("shared" in link) add(key, role, changed && !earlier, link);
      else
        add(
          node.kind === "set" && role === "item"
            ? ""
            : (role === "item" && names[Number(key)]) || key,
          role,
          changed,
          link,
        );
    }
  }

  /** What the library has put in the user's object, such as a dataclass's methods, waits until it is asked for. */
  #isMachinery({ kind, entries }: HeapObject, { role, key, value }: Entry): boolean {
    if (value.type === "_tuplegetter") return true;
    if (role !== "attribute" || !key.startsWith("_")) return false;
    if (kind !== "class") return RECORDS.test(key);
    const { objects } = this.#subject.snapshot;
    const held = objects[value.ref ?? ""];
    const isWrapper = WRAPPERS.includes(value.type);
    const code = isWrapper ? objects[held?.entries[0]?.value.ref ?? ""] : held;
    if (code?.kind === "function") return code.references === undefined;
    return (
      (key.endsWith("_") || key.startsWith("_field")) &&
      entries.some(({ key }) => GENERATED.includes(key))
    );
  }

  /** A named tuple's. */
  #fieldNames({ kind, class: ref }: HeapObject): string[] {
    const { objects } = this.#subject.snapshot;
    const fields = objects[ref]?.entries.find(({ key }) => key === "_fields");
    const names = kind === "sequence" ? objects[fields?.value.ref ?? ""]?.entries : undefined;
    return names?.map(({ value }) => value.text.slice(1, -1)) ?? [];
  }

  /** A function that holds nothing, and that only one name refers to, needs no box. Nor does its wrapper. */
  #isPlain({ ref }: Value): boolean {
    const { snapshot, switches } = this.#subject;
    const object = snapshot.objects[ref ?? ""];
    if (!object || switches.atoms || this.#uses.get(ref) !== 1) return false;
    if (!WRAPPERS.includes(object.type))
      return object.kind === "function" && !object.entries.some(isDrawn);
    return object.entries.every(({ role, value }) => role !== "part" || this.#isPlain(value));
  }

  /** What has only been defined or imported needs no box. */
  #plainDefinition({ kind }: Frame, { name, value }: Variable): string | undefined {
    const { snapshot, switches, tablesOnly } = this.#subject;
    const object = snapshot.objects[value.ref ?? ""];
    if (kind === "function" || tablesOnly || Object.values(switches).includes(true))
      return undefined;
    if (object?.name !== name) return undefined;
    const isImported = object.references === undefined && this.#uses.get(value.ref) === 1;
    return isImported || this.#isPlain(value) ? object.kind : undefined;
  }
}

export function buildGraph(subject: Subject): Graph {
  const builder = new Builder(subject);
  const { frames, omittedFrames = 0 } = subject.snapshot;
  const tables = frames.map((frame, depth) => builder.table(frame, depth));
  builder.finish();
  return { tables, omittedFrames, nodes: builder.nodes };
}
