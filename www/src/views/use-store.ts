import { useLayoutEffect, useState } from "preact/hooks";
import type { Store } from "../state/store.ts";

/** The store's value. The component redraws when it changes. */
export function useStore<T extends object>(store: Store<T>): Readonly<T> {
  const [, setSeen] = useState(store.value);
  useLayoutEffect(() => store.subscribe(() => setSeen(store.value)), [store]);
  return store.value;
}
