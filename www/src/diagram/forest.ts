// Picks one arrow into each node for the layout to follow, and recognises lists, trees and grids.
import type { Field, Graph, Node } from "./graph.ts";

export interface Branch {
  node: Node;
  /** By the field that leads to each. */
  children: Map<Field, Branch>;
  /** The fields that lead on through a linked list (one) or a tree (more), even where they are `None`. */
  links: Field[];
  /** Its items are rows of atoms. */
  isGrid: boolean;
  /** It is a tree's node that keeps its children in a container, or it is that container. */
  isFamily?: boolean;
}

/** A branch further from its root than this starts anew, which bounds the width of a diagram. */
const DEEPEST = 8;
/** A larger tree would be too wide from the top down, so it grows to the right. */
const LARGEST_TREE = 63;

export function isBackLink({ label }: Field): boolean {
  return /^_*(prev|parent|back$|up$)/.test(label);
}

export function isRowOfAtoms({ kind, fields }: Node): boolean {
  return kind === "sequence" && fields.every(({ target, role }) => !target && role === "item");
}

/** For each class, the attributes by which its instances lead to their like. */
function linkNames(nodes: Map<string, Node>): Map<string, Set<string>> {
  const names = new Map<string, Set<string>>();
  for (const { kind, type, fields } of nodes.values()) {
    if (kind !== "instance") continue;
    const found = names.get(type) ?? new Set();
    names.set(type, found);
    for (const field of fields) {
      const target = nodes.get(field.target ?? "");
      const isSide = /^_*(left|right)$/.test(field.label);
      const leads = target?.kind === "instance" && (isSide || target.type === type);
      if (!leads || isBackLink(field)) continue;
      found.add(field.label);
      // A tree with one child so far is a tree all the same.
      if (isSide)
        for (const side of ["left", "right"]) found.add(field.label.replace(/[a-z]+/, side));
    }
  }
  return names;
}

/** The instances of a node's own class that it holds in containers. */
function neighbours(node: Node, nodes: Map<string, Node>): Node[] {
  const held = ({ fields }: Node): Node[] =>
    fields.flatMap(({ target }) => nodes.get(target ?? "") ?? []);
  const open = (holders: Node[]): Node[] =>
    holders.filter(({ kind }) => ["sequence", "set", "mapping"].includes(kind)).flatMap(held);
  const items = open(held({ ...node, fields: node.fields.filter((field) => !isBackLink(field)) }));
  return [...items, ...open(items)].filter(({ type }) => type === node.type);
}

/** The classes whose instances form a network: one is reached twice, or all of them are reached. */
function networkTypes(nodes: Map<string, Node>): Set<string> {
  const instances = [...nodes.values()].filter(({ kind }) => kind === "instance");
  const [reached, types] = [new Set<Node>(), new Set<string>()];
  for (const other of instances.flatMap((node) => neighbours(node, nodes))) {
    if (reached.has(other)) types.add(other.type);
    reached.add(other);
  }
  const rooted = new Set(instances.filter((node) => !reached.has(node)).map(({ type }) => type));
  for (const { type } of reached) if (!rooted.has(type)) types.add(type);
  return types;
}

function isGrid({ kind, fields }: Node, nodes: Map<string, Node>): boolean {
  if (kind !== "sequence" || fields.length < 2) return false;
  const rows = fields.map(({ target }) => nodes.get(target ?? ""));
  return new Set(rows).size === rows.length && rows.every((row) => row && isRowOfAtoms(row));
}

/** Makes links of the fields that lead to containers of children, and of those containers' items. */
function markFamilies(branches: Map<string, Branch>, isTree: (type: string) => boolean): void {
  const broods = [...branches.values()].flatMap((parent) => {
    const { kind, type, fields } = parent.node;
    if (kind !== "instance" || parent.links.length > 0 || !isTree(type)) return [];
    return fields.flatMap((field) => {
      const brood = branches.get(field.target ?? "");
      const holdsLike = brood?.node.fields.every(
        ({ target = "" }) => branches.get(target)?.node.type === type,
      );
      const isContainer = brood?.node.kind === "sequence" || brood?.node.kind === "mapping";
      return holdsLike && isContainer && !isBackLink(field)
        ? [{ parent, field, brood, name: `${type} ${field.label}` }]
        : [];
    });
  });
  const used = new Set(
    broods.filter(({ brood }) => brood.node.fields.length > 0).map(({ name }) => name),
  );
  for (const { parent, field, brood } of broods.filter(({ name }) => used.has(name))) {
    parent.links.push(field);
    brood.links = brood.node.fields;
    parent.isFamily = brood.isFamily = true;
  }
}

function makeBranches(nodes: Map<string, Node>, networks: Set<string>): Map<string, Branch> {
  const names = linkNames(nodes);
  const population = new Map<string, number>();
  for (const { type } of nodes.values()) population.set(type, (population.get(type) ?? 0) + 1);
  const branches = new Map<string, Branch>();
  for (const node of nodes.values()) {
    const own = node.kind === "instance" ? names.get(node.type) : undefined;
    let links = node.fields.filter(({ label }) => own?.has(label));
    if (links.length > 1 && population.get(node.type)! > LARGEST_TREE) links = [];
    branches.set(node.id, { node, children: new Map(), links, isGrid: isGrid(node, nodes) });
  }
  markFamilies(branches, (type) => !networks.has(type) && population.get(type)! <= LARGEST_TREE);
  return branches;
}

/** The roots come in the order of the variables. A variable that points into a structure does not split it. */
export function growForest({ tables, nodes }: Graph): Branch[] {
  const networks = networkTypes(nodes);
  const free = makeBranches(nodes, networks);
  const structure = (branch: Branch): Field[] =>
    branch.isGrid ? branch.node.fields : branch.links;
  const holders = new Map<string | undefined, Branch>();
  for (const branch of free.values()) {
    for (const { target } of structure(branch))
      if (!holders.has(target)) holders.set(target, branch);
  }

  /** Takes the head of the structure that a node is part of. A ring's head is where it is entered. */
  function takeHead(id = ""): Branch | undefined {
    const start = free.get(id);
    if (!start) return undefined;
    const seen = new Set([start]);
    let head = start;
    for (let above; (above = holders.get(head.node.id)) && free.has(above.node.id); head = above) {
      if (seen.has(above)) {
        head = above;
        break;
      }
      seen.add(above);
    }
    free.delete(head.node.id);
    return head;
  }

  /** Takes the rest of a structure, before any other arrow can claim a part of it. */
  function takeStructure(head: Branch): Branch[] {
    const members = [head];
    for (const member of members) {
      for (const field of structure(member)) {
        const child = free.get(field.target ?? "");
        if (!child) continue;
        free.delete(child.node.id);
        member.children.set(field, child);
        members.push(child);
      }
    }
    return members;
  }

  const roots: Branch[] = [];
  function plant(id?: string): void {
    const root = takeHead(id);
    if (!root) return;
    roots.push(root);
    const queue = takeStructure(root).map((branch) => ({ branch, depth: 0, above: "" }));
    for (const { branch, depth, above } of queue) {
      if (depth === DEEPEST) break;
      const owner = branch.node.kind === "instance" ? branch.node.type : above;
      for (const field of branch.node.fields) {
        // In a network no instance belongs to another, so they stand as equals.
        const isPeer = networks.has(owner) && nodes.get(field.target ?? "")?.type === owner;
        const child = isPeer || isBackLink(field) ? undefined : takeHead(field.target);
        if (!child) continue;
        branch.children.set(field, child);
        for (const member of takeStructure(child))
          queue.push({ branch: member, depth: depth + 1, above: owner });
      }
    }
  }
  // A cell waits for its function to take it, because it will outlive the frame.
  for (const { fields } of tables)
    for (const { target, shared } of fields) if (!shared) plant(target);
  for (const id of nodes.keys()) while (free.has(id)) plant(id);
  return roots;
}
