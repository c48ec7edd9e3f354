import type { ComponentChildren, VNode } from "preact";

interface Props {
  kind: string;
  title: string;
  /** Shown in place of the title, which then names the pane for screen readers alone. */
  tabs?: ComponentChildren;
  /** Shown at the far end of the title bar. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Pane({ kind, title, tabs, aside, children }: Props): VNode {
  return (
    <section class={`pane pane-${kind}`}>
      <div class="pane-bar">
        <h2 class={tabs ? "unseen" : undefined}>{title}</h2>
        {tabs}
        {aside}
      </div>
      {children}
    </section>
  );
}
