import type { VNode } from "preact";
import { Advice } from "../advice/advice.tsx";
import type { State } from "../state/state.ts";
import { Button } from "../views/button.tsx";
import { Printout } from "../views/console.tsx";
import { useStore } from "../views/use-store.ts";
import { isPaused, type Block, type Repl } from "./repl.ts";

interface Props {
  repl: Repl;
  state: State;
  /** The output of the controller's run. */
  printout: VNode;
}

/** The REPL's entries and the run's output, in the order of a terminal. */
export function ReplLog({ repl, state, printout }: Props): VNode {
  const { before, after, cleared } = useStore(repl.store);
  const canStep = state.activity === "idle" && !isPaused(state);
  const interrupt = ({ ctrlKey, key, target }: KeyboardEvent): void => {
    const isCaret =
      target instanceof HTMLInputElement && target.selectionStart === target.selectionEnd;
    if (ctrlKey && key === "c" && isCaret) repl.interrupt();
  };
  const value = state.snapshot?.entryValue;
  const show = ({ id, source, output, error, prompt, onCopy }: Block): VNode => (
    <div key={id} onKeyDown={interrupt}>
      {source !== undefined && (
        <div class="entry">
          <div>
            {source.split("\n").map((line, index) => (
              <>
                <span class="entry-prompt">{index === 0 ? ">>> " : "... "}</span>
                {`${line}\n`}
              </>
            ))}
          </div>
          <Button
            label="Repeat in steps"
            icon="steps"
            iconOnly
            enabled={canStep}
            onPress={() => repl.stepThrough(source)}
          />
        </div>
      )}
      <Printout
        output={output}
        error={error}
        advice={error && <Advice error={error} />}
        prompt={prompt}
        onAnswer={(line) => repl.answer(line)}
      />
      {onCopy && <p class="entry-note">Tried on a copy. The paused run is as it was.</p>}
    </div>
  );
  return (
    <>
      {before.map(show)}
      {(state.output !== cleared || state.prompt !== undefined) && printout}
      {value !== undefined && state.output !== cleared && <div>{`${value}\n`}</div>}
      {after.map(show)}
    </>
  );
}
