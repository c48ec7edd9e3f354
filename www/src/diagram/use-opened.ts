// Remembers what the user has opened up, and fetches what a snapshot leaves out of it.
import { useEffect, useState } from "preact/hooks";
import type { Expansion, Snapshot } from "../engine/index.ts";
import type { Opened } from "./graph.ts";

/** Gives nothing if the run is no longer there to ask. */
export type Expand = (ref: string, start: number, count: number) => Promise<Expansion | undefined>;

function withExpansion(
  snapshot: Snapshot,
  ref: string,
  { entries, omitted, objects }: Expansion,
): Snapshot {
  const object = snapshot.objects[ref]!;
  const fuller = Object.entries(objects).filter(
    ([key, found]) => found.entries.length > (snapshot.objects[key]?.entries.length ?? -1),
  );
  const longer = { ...object, entries: [...object.entries, ...entries], omitted };
  return {
    ...snapshot,
    objects: { ...snapshot.objects, ...Object.fromEntries(fuller), [ref]: longer },
  };
}

/** Returns the snapshot with the entries that have been asked for, as far as they have arrived. */
export function useOpened(
  snapshot: Snapshot,
  expand?: Expand,
): [Snapshot, Opened, (id: string, count: number) => void] {
  const [opened, setOpened] = useState<Opened>(new Map());
  const [fetched, setFetched] = useState<{ basis: Snapshot; whole: Snapshot }>();
  const whole = fetched?.basis === snapshot ? fetched.whole : snapshot;

  useEffect(() => {
    let current = true;
    for (const [ref, count] of opened) {
      const object = whole.objects[ref];
      if (!object?.omitted || object.entries.length >= count) continue;
      void expand?.(ref, object.entries.length, count - object.entries.length).then((expansion) => {
        if (!current || !expansion?.entries.length) return;
        setFetched({ basis: snapshot, whole: withExpansion(whole, ref, expansion) });
      });
      // Its arrival runs this again, for the next object.
      break;
    }
    return () => void (current = false);
  }, [whole, opened]);

  return [whole, opened, (id, count) => setOpened(new Map(opened).set(id, count))];
}
