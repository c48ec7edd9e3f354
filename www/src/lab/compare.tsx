// The Compare dialog. It loads on first use.
import { render, type VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Recording, Rules } from "../engine/index.ts";
import type { Program } from "../files/program.ts";
import { Button } from "../views/button.tsx";
import { formatCount } from "../views/format.ts";
import { useStore } from "../views/use-store.ts";
import { Workbench } from "../views/workbench.tsx";
import "./compare.css";
import { Comparison, type Pair } from "./comparison.ts";
import { EXACT_STEPS, type Aspect, type Finding } from "./difference.ts";
import { RulesMenu } from "./menu.tsx";
import { writeRules } from "./text.ts";

const SIDES = ["Left", "Right"];

const DIFFERENCES: Record<Aspect, string> = {
  output: "they have printed different things",
  error: "they do not raise the same error",
  line: "they go different ways",
  stack: "their stacks differ",
  values: "their values differ",
};

function verdict(finding?: Finding | null): string {
  if (finding === undefined) return "Looking for the first difference…";
  if (finding === null) return "The runs could not be compared.";
  const { aspect, hasEnded, step } = finding;
  const count = formatCount(step);
  const doubt =
    step > EXACT_STEPS ? ` Only samples were compared after step ${formatCount(EXACT_STEPS)}.` : "";
  if (aspect) return `The runs part at step ${count}: ${DIFFERENCES[aspect]}.${doubt}`;
  return `The runs are alike ${hasEnded ? "to the end" : `up to step ${count}`}.${doubt}`;
}

function Controls({ comparison }: { comparison: Comparison }): VNode {
  const { step, finding } = useStore(comparison.store);
  const states = [useStore(comparison.sides[0].store), useStore(comparison.sides[1].store)];
  const canMove = !!finding && states.every(({ prompt }) => prompt === undefined);
  const last = Math.max(...states.map(({ lastStep }) => lastStep ?? Infinity));
  const here = Math.min(step, last);
  const move = (label: string, icon: "first" | "back" | "forward", to: number): VNode => (
    <Button
      label={label}
      icon={icon}
      iconOnly
      enabled={canMove && to >= 0 && to <= last && to !== here}
      onPress={() => comparison.seek(to)}
    />
  );
  return (
    <div class="compare-controls">
      {move("Both to the start", "first", 0)}
      {move("Both back", "back", here - 1)}
      {move("Both forward", "forward", here + 1)}
      <Button
        label="First difference"
        icon="steps"
        enabled={canMove && !!finding.aspect}
        onPress={() => comparison.seek(finding!.step)}
      />
      {finding && <span>Step {formatCount(here)}</span>}
      <p aria-live="polite">{verdict(finding)}</p>
    </div>
  );
}

interface Props {
  program: Program;
  recording: Recording;
  onClose: () => void;
}

function CompareDialog({ program, recording, onClose }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [rules, setRules] = useState<Pair<Rules>>([{}, program.rules ?? {}]);
  const comparison = useMemo(() => new Comparison(program, rules, recording), [rules]);
  useLayoutEffect(() => () => comparison.close(), [comparison]);
  useLayoutEffect(() => dialog.current!.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class="compare"
      aria-labelledby="compare-title"
      onClose={onClose}
      // The page's shortcuts are for the program behind the dialog.
      onKeyDown={(event) => event.stopPropagation()}
    >
      <header>
        <h2 id="compare-title">Compare</h2>
        <Controls key={rules} comparison={comparison} />
        <Button label="Close" icon="close" iconOnly onPress={() => dialog.current!.close()} />
      </header>
      <div class="compare-sides">
        {comparison.sides.map((controller, side) => (
          <section key={side} aria-label={SIDES[side]}>
            <RulesMenu
              label={`${SIDES[side]} rules`}
              rules={rules[side]}
              onChange={(changed) => setRules(rules.with(side, changed) as Pair<Rules>)}
            />
            {!writeRules(rules[side]) && <div class="rules-banner">Python’s rules</div>}
            <Workbench key={rules} controller={controller} readOnly diagramTools={false} />
          </section>
        ))}
      </div>
    </dialog>
  );
}

/** `recording` is that of the last run, if there was one, so that its input need not be typed again. */
export function showComparison(program: Program, recording?: Recording): void {
  const host = document.body.appendChild(document.createElement("div"));
  const onClose = (): void => {
    render(null, host);
    host.remove();
  };
  const shared = { inputs: [], clock: [], ...recording, seed: recording?.seed ?? Date.now() };
  render(<CompareDialog program={program} recording={shared} onClose={onClose} />, host);
}
