// Keeps the site for use offline, and adds the cross-origin isolation headers that a plain file server does not send.
//
// Each file of a release is named after its contents, and listed in that release's index.html. An index.html is kept
// only once all its files are, so the kept page is always one whole release.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = scope.registration.scope;
/** A sample never changes under its name, since links depend on it. Each is kept when first used. */
const SAMPLES = `${HOME}samples/`;
/** How long a kept page waits for a network that is there but does not answer. */
const PATIENCE_MS = 4000;

/** Other sites may share the origin, and with it the caches. */
const CACHE = `eulerscope ${HOME}`;

/** @param {Response} response */
function isolated(response) {
  // An opaque response, such as a redirect, cannot be copied.
  if (response.status === 0) return response;
  const headers = new Headers(response.headers);
  headers.set('Cross-Origin-Opener-Policy', 'same-origin');
  headers.set('Cross-Origin-Embedder-Policy', 'require-corp');
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}

/**
 * Fails, and leaves the earlier release in place, if any file is missing or is not what the page lists.
 * @param {Response} page
 * @param {boolean} isShown whether the tab that asked for it runs this release
 */
async function keep(page, isShown) {
  const [, manifest] = (await page.clone().text()).match(/id="files">(.*?)<\/script>/s) ?? [];
  const files = Object.entries(JSON.parse(manifest)).map(([path, integrity]) => new Request(HOME + path, { integrity }));
  await navigator.locks.request(HOME, async () => {
    const cache = await caches.open(CACHE);
    const kept = (await cache.keys()).map(({ url }) => url);
    await cache.addAll(files.filter(({ url }) => !kept.includes(url)));
    await cache.put(HOME, page);
    // A tab that runs an earlier release may start its worker at any time.
    const tabs = await scope.clients.matchAll({ includeUncontrolled: true });
    if (!isShown || tabs.filter(({ url }) => url.startsWith(HOME)).length > 1) return;
    const isUsed = (/** @type {string} */ url) =>
      url === HOME || url.startsWith(SAMPLES) || files.some((file) => file.url === url);
    await Promise.all(kept.filter((url) => !isUsed(url)).map((url) => cache.delete(url)));
  });
}

/** @param {string} url */
const keptCopy = (url) => caches.match(url, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });

/**
 * The newest release that can be had.
 * @param {FetchEvent} event
 */
async function page(event) {
  const kept = await keptCopy(HOME);
  const fresh = fetch(event.request);
  const copy = fresh.then((response) => response.clone());
  const usable = fresh.then((response) => (response.status < 400 ? response : kept)).catch(() => kept);
  const impatience = new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MS, kept));
  const shown = kept ? Promise.race([usable, impatience]) : fresh;
  event.waitUntil(copy.then(async (page) => keep(page, (await shown) !== kept)).catch(() => {}));
  return shown;
}

/** @param {FetchEvent} event */
async function file(event) {
  const { url } = event.request;
  const kept = await keptCopy(url);
  if (kept) return kept;
  const response = await fetch(event.request);
  // Some hosts answer with a page where they have no file.
  if (url.startsWith(SAMPLES) && response.ok && !response.headers.get('Content-Type')?.startsWith('text/html')) {
    const copy = response.clone();
    event.waitUntil(caches.open(CACHE).then((cache) => cache.put(url, copy)));
  }
  return response;
}

scope.addEventListener('install', () => scope.skipWaiting());
scope.addEventListener('activate', (event) => event.waitUntil(scope.clients.claim()));
// From a page that loaded without this worker, and will not reload.
scope.addEventListener('message', (event) => event.waitUntil(fetch(HOME).then((page) => keep(page, false))));
scope.addEventListener('fetch', (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (origin !== location.origin) return;
  const isHome = [HOME, `${HOME}index.html`].includes(origin + pathname);
  event.respondWith((isHome ? page(event) : file(event)).then(isolated));
});
