// The diagram in words, for those who cannot see it.
import { formatCount } from "../views/format.ts";
import type { Field, Graph, Node } from "./graph.ts";

/** One passage for each box. Boxes are numbered, so that the words can show where two arrows meet. */
export function describe({ tables, nodes }: Graph): string[] {
  const numbers = new Map([...nodes.keys()].map((id, index) => [id, index + 1]));
  const mention = (id: string): string => `object ${numbers.get(id)}, ${nodes.get(id)!.title}`;
  const names = new Map<string | undefined, string[]>();
  for (const { title, fields } of tables) {
    for (const { target, label, role } of fields) {
      if (!names.has(target)) names.set(target, []);
      names
        .get(target)!
        .push(role === "returned" ? `what ${title} ${label}` : `${label} in ${title}`);
    }
  }

  function sentence({ label, role, target, value, changed }: Field): string {
    const subject = role === "default" ? `The default of ${label}` : label;
    const says = target ? `points to ${mention(target)}` : `is ${value.text}`;
    if (role === "base" && target) return `It inherits from ${mention(target)}.`;
    return `${subject || (role === "item" ? "An item" : "It")} ${says}${changed ? ", changed" : ""}.`;
  }

  function passage(node: Node): string {
    const named = names.get(node.id);
    return [
      `Object ${numbers.get(node.id)}: ${[node.title, ...node.notes].join(", ")}.`,
      named && `Reached by ${named.join(" and ")}.`,
      ...node.fields.map(sentence),
      node.omitted > 0 && `${formatCount(node.omitted)} more left out.`,
      node.class && `Its class is ${mention(node.class)}.`,
    ]
      .filter(Boolean)
      .join(" ");
  }
  return [...nodes.values()].map(passage);
}
