// Starts the engine and its threads, then hands it the page's jobs. The worker's name is its crash channel.
import { reportCrashes } from './crashes.js';
import init, { cancelAddress, initThreadPool, run, watchThreads } from './eulerscope-worker.js';
import { unpacked } from './unpack.js';

/** Each thread holds a test's working memory, so more than this are used only on request. */
const MOST_THREADS_UNASKED = 8;
const MOST_THREADS = 64;

function poolSize() {
  const asked = Math.floor(Number(new URL(location.href).searchParams.get('threads')));
  return asked >= 1 ? Math.min(asked, MOST_THREADS) : Math.min(navigator.hardwareConcurrency, MOST_THREADS_UNASKED);
}

async function start() {
  const { memory } = await init(await unpacked(new URL('eulerscope-worker_bg.wasm', import.meta.url)));
  // Without isolation the memory cannot be posted anywhere; rayon then runs on this thread.
  if (crossOriginIsolated) await initThreadPool(poolSize());
  watchThreads(self.name);
  const cancelledUpTo = new Int32Array(memory.buffer, cancelAddress(), 1);
  postMessage(crossOriginIsolated ? { threads: poolSize(), cancelledUpTo } : { threads: 1 });
}

reportCrashes(self.name);
const started = start();

// Set before any await, so that a job posted early is not lost.
onmessage = async (/** @type {MessageEvent<[Uint8Array, File[]]>} */ { data: [job, files] }) => {
  await started;
  run(job, files);
};
