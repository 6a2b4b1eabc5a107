// Registers sw.js, which keeps the site for use offline. Threads need a cross-origin isolated page: where the host sends
// no such headers, sw.js adds them, after one reload. Any failure leaves the page running on one thread.

/** How long the page waits for the service worker before it starts without. */
const PATIENCE_MS = 5000;

/** @returns {Promise<boolean>} whether a reload would now isolate the page */
async function reloadWouldIsolate() {
  // The guard is in history.state: Chromium shows stale sessionStorage after a hard reload.
  const tried = history.state === 'isolating';
  if (tried) history.replaceState(null, '');
  const { serviceWorker } = navigator;
  const register = () => serviceWorker.register('sw.js').then(() => serviceWorker.ready);
  // A frame is isolated only if the page around it is.
  if (crossOriginIsolated || tried || window !== top) {
    if (!serviceWorker.controller) register().then(({ active }) => active?.postMessage('keep'), console.warn);
    return false;
  }
  await register();
  return true;
}

Object.assign(window, {
  // The page mounts once this resolves, which it never does ahead of a reload.
  isolationSettled: new Promise((settle) => {
    const impatience = new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MS, false));
    Promise.race([reloadWouldIsolate(), impatience])
      .catch((error) => console.warn('Running on one thread:', error))
      .then((reload) => {
        if (!reload) return settle(undefined);
        history.replaceState('isolating', '');
        location.reload();
      });
  }),
});
