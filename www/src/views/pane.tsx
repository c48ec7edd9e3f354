import type { ComponentChildren, VNode } from "preact";

interface Props {
  kind: string;
  title: string;
  /** Shown at the far end of the title bar. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Pane({ kind, title, aside, children }: Props): VNode {
  return (
    <section class={`pane pane-${kind}`}>
      <div class="pane-bar">
        <h2>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}
