// Run by Trunk on the built site. It packs the WebAssembly, names the worker after its contents, so that no cache can
// pair a new page with an old worker, and gives index.html the list of its files and the hash of its one inline script.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const WORKER = /^(worker\.js|crashes\.js|unpack\.js|xz\.js|eulerscope-worker|snippets\/wasm-bindgen-rayon-)/;
/** These are not named after their contents. */
const UNLISTED = /^(index\.html$|sw\.js$|samples\/)/;

process.chdir(String(process.env.TRUNK_STAGING_DIR));

const files = () =>
  readdirSync('.', { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();

/** @param {string | Buffer} contents */
const integrity = (contents) => `sha256-${createHash('sha256').update(contents).digest('base64')}`;

function packWebAssembly() {
  // The decoder knows only this check, and allocates the whole dictionary.
  const options = ['--check=crc32', '--lzma2=preset=9e,dict=4MiB'];
  execFileSync('xz', [...options, ...files().filter((path) => path.endsWith('.wasm'))]);
  // The package has no ES module, and uses what it requires only in Node.
  const decoder = readFileSync(new URL(import.meta.resolve('xz-decompress/dist/package/xz-decompress.min.js')));
  const asCommonJs = `const module = {}, exports = {}, require = () => {};\n${decoder}`;
  writeFileSync('xz.js', `${asCommonJs}\nexport const { XzReadableStream } = module.exports;\n`);
}

/** @returns {string} its folder */
function moveWorker() {
  const parts = files().filter((path) => WORKER.test(path));
  const hash = parts.reduce((hash, path) => hash.update(readFileSync(path)), createHash('sha256'));
  const folder = `worker-${hash.digest('hex').slice(0, 16)}`;
  for (const path of parts) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    renameSync(path, join(folder, path));
  }
  return folder;
}

packWebAssembly();
const folder = moveWorker();
const listed = files().filter((path) => !UNLISTED.test(path));
const manifest = Object.fromEntries(listed.map((path) => [path, integrity(readFileSync(path))]));
const page = readFileSync('index.html', 'utf8').replaceAll('WORKER_FOLDER', folder);
const [, starter] = page.match(/<script type="module">(.*?)<\/script>/s) ?? [];
writeFileSync(
  'index.html',
  page.replace('INLINE_SCRIPT', integrity(starter)).replace('id="files">', `$&${JSON.stringify(manifest)}`),
);
