import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

interface Props {
  label: string;
  /** Called only while the menu is open. */
  children: (close: () => void) => ComponentChildren;
}

/** A button that shows a list of buttons. Tab and the arrow keys move through them. */
export function Menu({ label, children }: Props): VNode {
  const [isOpen, setOpen] = useState(false);
  const menu = useRef<HTMLDivElement>(null);
  const controls = (): HTMLElement[] => Array.from(menu.current!.querySelectorAll("button"));
  const close = (): void => {
    setOpen(false);
    controls()[0]!.focus();
  };

  useEffect(() => {
    if (!isOpen) return;
    const closeIfOutside = (event: Event): void => {
      if (!event.composedPath().includes(menu.current!)) setOpen(false);
    };
    const listening = new AbortController();
    for (const type of ["pointerdown", "focusin"]) {
      addEventListener(type, closeIfOutside, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [isOpen]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Escape") close();
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!move) return;
    event.preventDefault();
    setOpen(true);
    const all = controls();
    all.at((all.indexOf(event.target as HTMLElement) + move) % all.length)?.focus();
  };
  return (
    <div ref={menu} class="menu" onKeyDown={onKeyDown}>
      <button
        type="button"
        class="button"
        aria-disabled={false}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        <span>{label}</span>
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d="m4 6.5 4 4 4-4" />
        </svg>
      </button>
      {isOpen && <div class="menu-list">{children(close)}</div>}
    </div>
  );
}
