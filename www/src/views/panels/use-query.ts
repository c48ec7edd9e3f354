import { useEffect, useState } from "preact/hooks";
import type { Outline, Session } from "../../engine/index.ts";
import type { Controller } from "../../state/controller.ts";

/**
 * Asks the session whenever `key` changes, unless that is undefined. The last answer stays on show until
 * the next has come.
 */
export function useQuery<T>(
  controller: Controller,
  key: unknown,
  ask: (session: Session) => Promise<T>,
): T | undefined {
  const { activity, snapshot } = controller.store.value;
  const [answer, setAnswer] = useState<{ key: unknown; value: T }>();
  // A question that a move has interrupted is asked again when the move is over.
  useEffect(() => {
    if (key === undefined) return setAnswer(undefined);
    if (key === answer?.key || activity !== "idle") return;
    const wanted = new AbortController();
    void controller.peek(ask, wanted.signal).then((value) => {
      if (value !== undefined && !wanted.signal.aborted) setAnswer({ key, value });
    });
    return () => wanted.abort();
  }, [key, activity, snapshot]);
  return key === undefined ? undefined : answer?.value;
}

export function useOutline(
  controller: Controller,
  source: string,
): (Outline & { source: string }) | undefined {
  return useQuery(controller, source, async (session) => ({
    ...(await session.outline(source)),
    source,
  }));
}
