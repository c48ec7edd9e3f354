import { compile } from "../engine/platform.ts";

/** Leaves the network to a program that starts with the page. */
const HEAD_START_MS = 2000;

/** Stores the site for use with no network, once the page has all that it needs itself. */
export async function keepForOffline(): Promise<void> {
  try {
    await compile();
    await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
    await navigator.serviceWorker.register("service-worker.js");
  } catch {
    // Storage is blocked or the origin is not secure. The page works as before, online.
  }
}
