import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { PythonError } from "../engine/index.ts";
import { explain } from "./explain.ts";
import { repair } from "./repair.ts";

export interface Props {
  error: PythonError;
  /** The present text of the file that has the error, if it can be edited. */
  source?: string;
  onEdit?: (source: string) => void;
}

export function Note({ error, source, onEdit }: Props): VNode | null {
  // The repair belongs to the text that failed, whatever has been typed since.
  const [original, mended] = useMemo(() => {
    const isSyntax = /^(Syntax|Indentation|Tab)Error$/.test(error.type);
    return [source, isSyntax && source ? repair(source, error.type) : undefined];
  }, [error.traceback]);

  if (mended && original !== undefined) {
    const isRepaired = source === mended.source;
    return (
      <div class="advice">
        <p>
          {isRepaired
            ? "Repaired. Press Run to try it."
            : `This text is not quite Python. ${mended.causes.join(" ")}`}
        </p>
        {(isRepaired || source === original) && (
          <button
            type="button"
            class="button"
            aria-disabled={false}
            onClick={() => onEdit?.(isRepaired ? original : mended.source)}
          >
            <span>{isRepaired ? "Undo" : "Repair"}</span>
          </button>
        )}
      </div>
    );
  }
  const parts = explain(error);
  if (!parts) return null;
  return (
    <div class="advice">
      <p>{parts.map((part, index) => (index % 2 ? <code>{part}</code> : part))}</p>
    </div>
  );
}
