// Serves one whole version of the site from the browser's cache. A new version waits until the page accepts it.

/** @type {Record<string, string>} Each file's SHA-256. scripts/package-web fills it in. */
const FILES = {};

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE = `fivefold:${scope}`;

/**
 * The other rules' networks are most of the site, and are left out of a first visit.
 * @param {string} path
 */
const isEssential = (path) => !path.startsWith("networks/") || path === "networks/freestyle.net";

/**
 * Versions share the cache, and with it the files that they have in common.
 * @param {string} path
 */
const keyOf = (path) => `${scope}${path}?${encodeURIComponent(FILES[path])}`;

/** @param {string} path */
const cached = (path) => caches.match(keyOf(path), { cacheName: CACHE });

/** @param {string} path */
async function fetchFile(path) {
  // The hash keeps out a file of another version. Some hosts add to HTML, so that is taken as it comes.
  const integrity = path.endsWith(".html") ? "" : `sha256-${FILES[path]}`;
  const response = await fetch(path, { cache: "no-cache", integrity });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  // Only the body is kept, since a response that was redirected may not answer a navigation.
  return response.blob();
}

/**
 * @param {string} path
 * @param {Blob} body
 */
const keep = async (path, body) => (await caches.open(CACHE)).put(keyOf(path), new Response(body));

/** @param {string[]} paths */
const store = (paths) =>
  Promise.all(paths.map(async (path) => (await cached(path)) ?? keep(path, await fetchFile(path))));

/** A new version must work offline wherever the old one did. */
async function install() {
  const held = (await (await caches.open(CACHE)).keys()).map(({ url }) => url.split("?")[0]);
  await store(Object.keys(FILES).filter((path) => isEssential(path) || held.includes(scope + path)));
}

async function dropOtherVersions() {
  const [cache, wanted] = [await caches.open(CACHE), Object.keys(FILES).map(keyOf)];
  for (const key of await cache.keys()) if (!wanted.includes(key.url)) await cache.delete(key);
  await worker.clients.claim();
}

/** @param {string} path */
async function answer(path) {
  const response = await cached(path);
  if (response) return response;
  const body = await fetchFile(path);
  await keep(path, body).catch(console.warn);
  return new Response(body);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
worker.addEventListener("message", (event) => {
  event.waitUntil(event.data === "takeOver" ? worker.skipWaiting() : store(Object.keys(FILES)).catch(console.warn));
});
worker.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const path = address.slice(scope.length) || "index.html";
  if (address.startsWith(scope) && Object.hasOwn(FILES, path)) event.respondWith(answer(path));
});
