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

function isGrid({ kind, fields }: Node, nodes: Map<string, Node>): boolean {
  if (kind !== "sequence" || fields.length < 2) return false;
  const rows = fields.map(({ target }) => nodes.get(target ?? ""));
  return new Set(rows).size === rows.length && rows.every((row) => row && isRowOfAtoms(row));
}

function makeBranches(nodes: Map<string, Node>): Map<string, Branch> {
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
  return branches;
}

/** The roots come in the order of the variables. A variable that points into a structure does not split it. */
export function growForest({ tables, nodes }: Graph): Branch[] {
  const free = makeBranches(nodes);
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
    const queue = takeStructure(root).map((branch) => ({ branch, depth: 0 }));
    for (const { branch, depth } of queue) {
      if (depth === DEEPEST) break;
      for (const field of branch.node.fields) {
        const child = isBackLink(field) ? undefined : takeHead(field.target);
        if (!child) continue;
        branch.children.set(field, child);
        for (const member of takeStructure(child)) queue.push({ branch: member, depth: depth + 1 });
      }
    }
  }
  // A cell waits for its function to take it, because it will outlive the frame.
  for (const { fields } of tables)
    for (const { target, shared } of fields) if (!shared) plant(target);
  for (const id of nodes.keys()) while (free.has(id)) plant(id);
  return roots;
}
