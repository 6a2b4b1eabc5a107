/**
 * Tells the page when this thread crashes. All WebAssembly here runs within async functions, so a panic or a
 * trap ends as an unhandled rejection.
 * @param {string} channel the name of a broadcast channel on which the page listens
 */
export function reportCrashes(channel) {
  addEventListener('unhandledrejection', ({ reason }) => new BroadcastChannel(channel).postMessage(String(reason)));
}
