// Keeps a whole release in a cache. Pages come from the network when it answers, so they are never stale.

/** The build puts this at the head of the script. */
declare const RELEASE: { name: string; files: string[] };

interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

// TypeScript cannot load a service worker's types beside a page's.
const worker = self as unknown as {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const { scope } = worker.registration;
/** Other sites may share the origin. */
const CACHE_PREFIX = `vivarium ${scope} `;
const CACHE = CACHE_PREFIX + RELEASE.name;
const PARALLEL_DOWNLOADS = 4;
/** A network that is slower than this to answer counts as absent. */
const PATIENCE_MS = 3000;
/** Storing waits this long when a page starts a program, which may have downloads of its own. */
const RIGHT_OF_WAY_MS = 1500;

let rightOfWay: Promise<unknown> | undefined;

function isNamedByContent(path: string): boolean {
  return /^(assets|library)\//.test(path);
}

/** Some hosts redirect index.html to its folder, and a page cannot be answered with a redirected copy. */
function addressOf(path: string): string {
  return scope + path.replace(/(?<=^|\/)index\.html$/, "");
}

function kept(path: string, cacheName?: string): Promise<Response | undefined> {
  return caches.match(addressOf(path), { cacheName, ignoreVary: true });
}

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  const paths = RELEASE.files.values();
  async function download(): Promise<void> {
    for (const path of paths) {
      await rightOfWay;
      const lasting = isNamedByContent(path);
      const copy = lasting && (await kept(path));
      const options = { cache: lasting ? "default" : "no-cache", priority: "low" } as const;
      if (copy) await cache.put(addressOf(path), copy);
      else await cache.add(new Request(addressOf(path), options));
    }
  }
  await Promise.all(Array.from({ length: PARALLEL_DOWNLOADS }, download));
  await worker.skipWaiting();
}

/** The release before this one stays, for tabs that are still open on it. */
async function activate(): Promise<void> {
  const earlier = (await caches.keys()).filter(
    (name) => name.startsWith(CACHE_PREFIX) && name !== CACHE,
  );
  await Promise.all(earlier.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function answer(request: Request, path: string): Promise<Response> {
  if (isNamedByContent(path)) return (await kept(path)) ?? fetch(request);
  const fresh = fetch(request);
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => undefined), late]);
  return response && response.status < 500 ? response : ((await kept(path, CACHE)) ?? fresh);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => {
  rightOfWay = new Promise((resolve) => setTimeout(resolve, RIGHT_OF_WAY_MS));
});
worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  event.respondWith(answer(event.request, url.slice(scope.length).replace(/[?#].*/s, "")));
});

export {};
