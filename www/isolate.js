// Registers sw.js, which keeps the site for use offline. Threads need a cross-origin isolated page: where the host sends
// no such headers, sw.js adds them, after one reload. Any failure leaves the page running on one thread.

/** How long the page waits for the service worker before it starts without. */
const PATIENCE_MS = 5000;

const wasServed = Boolean(navigator.serviceWorker?.controller);
const register = async () => navigator.serviceWorker.register('sw.js').then(() => navigator.serviceWorker.ready);

/** @returns {Promise<boolean>} whether a reload would now isolate the page */
async function reloadWouldIsolate() {
  // The guard is in history.state: Chromium shows stale sessionStorage after a hard reload.
  const tried = history.state === 'isolating';
  if (tried) history.replaceState(null, '');
  // A frame is isolated only if the page around it is.
  if (crossOriginIsolated || tried || window !== top) return false;
  const impatience = new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MS));
  return Boolean(await Promise.race([register(), impatience]));
}

const askToKeep = async () => (await register()).active?.postMessage('keep');

Object.assign(window, {
  // The page starts once this resolves, which it never does ahead of a reload.
  isolationSettled: new Promise((settle) => {
    reloadWouldIsolate()
      .catch((error) => console.warn('Running on one thread:', error))
      .then((reload) => {
        if (reload) {
          history.replaceState('isolating', '');
          return location.reload();
        }
        settle(undefined);
        // The service worker keeps by itself a page that it served.
        if (!wasServed) askToKeep().catch((error) => console.warn('The page will not work offline:', error));
      });
  }),
});
