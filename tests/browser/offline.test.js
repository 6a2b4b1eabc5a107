import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { UNPLUGGED, cells, drop, serve, settled } from './harness.js';
import { table } from './made.js';
import { chooseClasses, open, press } from './suite.js';

const DATA = table({ classes: ['a', 'b'] });

/** A site whose answers can be changed as it runs. */
async function site() {
  const host = { answer: (_, body) => body, alias: (path) => path };
  host.url = await serve({ rewrite: (path, body) => host.answer(path, body), alias: (path) => host.alias(path) });
  return host;
}

/** Waits until the service worker has kept a page with this text. */
async function kept(page, text) {
  const has = async (text) => (await (await caches.match('./'))?.text())?.includes(text);
  while (!(await page.evaluate(has, text))) await page.waitForTimeout(50);
}

async function reload(page) {
  await page.reload();
  await page.waitForSelector('[data-threads]');
  return settled(page);
}

test('after one visit the page works without a network, with threads and the samples that were used', async (t) => {
  const host = await site();
  const page = await open(t, { url: host.url });
  await page.getByRole('button', { name: /^MNIST pixels/ }).click();
  await chooseClasses(page, ['0', '1']);
  const online = await cells(page);
  await kept(page, 'Eulerscope');

  host.answer = () => UNPLUGGED;
  assert.equal(await reload(page), 'done');
  assert.deepEqual(await cells(page), online);
  assert.equal(await page.getAttribute('[data-threads]', 'data-threads'), '2');
  assert.equal(await drop(page, [DATA]), 'done');
  await page.getByText('Samples', { exact: true }).click();
  assert.equal(await press(page, /^ResNet-18/), 'error');
  assert.match(await page.getByRole('alert').innerText(), /needs a network the first time/);
  assert.deepEqual(Object.keys(await cells(page)), ['a,b']);
});

test('a first visit, with its first analysis and all that works offline, loads under 1.5 MB', async (t) => {
  let bytes = 0;
  const count = (path, body) => {
    bytes += (path.endsWith('.xz') ? body : gzipSync(body)).length;
    return body;
  };
  // As GitHub Pages serves it: gzipped, and fresh for ten minutes.
  const page = await open(t, { url: await serve({ rewrite: count, headers: { 'Cache-Control': 'max-age=600' } }) });
  assert.equal(await drop(page, [DATA]), 'done');
  await kept(page, 'Eulerscope');
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes < 1.5e6, `${bytes} bytes`);
});

test('an update is kept whole or not at all', async (t) => {
  const host = await site();
  const page = await open(t, { url: host.url, crashes: true });
  await kept(page, 'Eulerscope');
  const first = await page.getAttribute('meta[name=worker]', 'content');
  const folder = first.split('/')[0];

  // The second release has its worker in another folder. At first the host has only part of it.
  let isWhole = false;
  host.alias = (path) => path.replace('worker-second', folder);
  host.answer = (path, body) => {
    // The page's script names the folder too, and so no longer has the hash that the policy allows.
    if (path.endsWith('index.html'))
      return String(body).replaceAll(folder, 'worker-second').replace(/'sha256-.*?'/, "'unsafe-inline'");
    return !isWhole && path.includes('worker-second') && path.endsWith('.wasm.xz') ? '<html>Not found' : body;
  };
  const second = host.answer;
  await page.reload();
  assert.equal(await drop(page, [DATA]), 'error');

  host.answer = () => UNPLUGGED;
  await page.goto(host.url);
  assert.equal(await page.getAttribute('meta[name=worker]', 'content'), first);
  assert.equal(await drop(page, [DATA]), 'done');

  [isWhole, host.answer] = [true, second];
  await page.goto(host.url);
  await kept(page, 'worker-second');
  host.answer = () => UNPLUGGED;
  await reload(page);
  assert.equal(await page.getAttribute('meta[name=worker]', 'content'), 'worker-second/worker.js');
  assert.equal(await drop(page, [DATA]), 'done');
  assert.equal(await page.evaluate(async (path) => Boolean(await caches.match(path)), first), false);
});

test('nothing can be loaded before the reload that isolates the page, so nothing is lost to it', async (t) => {
  const page = await open(t, { wait: false });
  assert.equal(await drop(page, [DATA]), 'done');
  const visit = () => [crossOriginIsolated, performance.getEntriesByType('navigation')[0].type];
  assert.deepEqual(await page.evaluate(visit), [true, 'reload']);
  assert.deepEqual(Object.keys(await cells(page)), ['a,b']);
});

test('the content security policy stops a script that finds its way into the page', async (t) => {
  const inject = (path, body) =>
    path.endsWith('index.html') ? String(body).replace('<body>', '<body><script>document.title = "ran"</script>') : body;
  const page = await open(t, { url: await serve({ rewrite: inject }), crashes: true });
  assert.equal(await page.title(), 'Eulerscope');
});
