// The WebAssembly travels as xz, which is a quarter smaller than the gzip that static hosts offer.
import { XzReadableStream } from './xz.js';

/**
 * @param {string | URL} url of a WebAssembly module, without its `.xz`
 * @returns {Promise<{module_or_path: Response}>} what wasm-bindgen starts from; it compiles while it arrives
 */
export async function unpacked(url) {
  const { ok, body, status } = await fetch(`${url}.xz`);
  if (!ok || !body) throw new Error(`its code did not load, with status ${status}`);
  const headers = { 'Content-Type': 'application/wasm' };
  return { module_or_path: new Response(new XzReadableStream(body), { headers }) };
}
