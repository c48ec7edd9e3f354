import { compile } from "../engine/platform.ts";
import type { State } from "../state/state.ts";
import type { Store } from "../state/store.ts";

/** How long the page must be left alone, before its first run and after it. */
const QUIET_MS = { before: 8000, after: 2000 };

/** Resolves when the user pauses or looks away, so that the first run has the network to itself. */
function lull(store: Store<State>): Promise<void> {
  return new Promise((resolve) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const wait = (): void => {
      const { activity, snapshot } = store.value;
      clearTimeout(timer);
      if (activity === "idle") timer = setTimeout(end, QUIET_MS[snapshot ? "after" : "before"]);
    };
    const unsubscribe = store.subscribe(wait);
    const end = (): void => {
      unsubscribe();
      resolve();
    };
    document.addEventListener("visibilitychange", () => document.hidden && end());
    wait();
  });
}

/** Stores the site for use with no network, while the page does not need the network itself. */
export async function keepForOffline(store: Store<State>): Promise<void> {
  try {
    await compile();
    await lull(store);
    const { installing } = await navigator.serviceWorker.register("service-worker.js");
    store.subscribe(() => {
      if (store.value.activity === "running") installing?.postMessage("wait");
    });
  } catch {
    // Storage is blocked or the origin is not secure. The page works as before, online.
  }
}
