import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cells, drop, give, serve, settled } from './harness.js';
import { numbered, table } from './made.js';
import { RESNET, cancelOnSightOf, fixtures, open, press, sabotage, type } from './suite.js';

const SMALL = fixtures('plain.npy', 'labels.npy');
const count = (page, attribute) => page.locator(`[${attribute}]`).count();

for (const isolated of [true, false]) {
  test(`a cancelled run shows quotients without verdicts, and resumes (isolated: ${isolated})`, async (t) => {
    const page = await open(t, { isolated });
    await cancelOnSightOf(page, '[data-quotient]');
    assert.equal(await drop(page, [RESNET]), 'done');
    const stopped = Object.entries(await cells(page)).filter(([, cell]) => cell.quotient !== null);
    assert.ok(stopped.length > 0 && stopped.length < 45);
    assert.equal(await count(page, 'data-verdict'), 0);
    assert.match(await page.locator('[data-quotient]').first().innerText(), /^\d\.\d\d\np \.\d+$/);

    assert.equal(await press(page, 'Resume'), 'done');
    assert.equal(await count(page, 'data-verdict'), 45);
    const finished = await cells(page);
    for (const [classes, { quotient }] of stopped) assert.equal(finished[classes].quotient, quotient);
  });

  test(`a file cancelled as it opens leaves the earlier data in place (isolated: ${isolated})`, async (t) => {
    const page = await open(t, { isolated });
    await drop(page, SMALL);
    const before = await cells(page);
    await cancelOnSightOf(page, 'progress[value]');
    assert.equal(await drop(page, [table({ classes: ['a', 'b'], rows: 1000, features: 200 })]), 'done');
    assert.deepEqual(await cells(page), before);
    await type(page, 'Relabelings', '99');
    await settled(page);
    assert.deepEqual(Object.keys(await cells(page)), Object.keys(before));
  });

  test(`a drop in the middle of a run leaves nothing of that run (isolated: ${isolated})`, async (t) => {
    const page = await open(t, { isolated });
    await give(page, [RESNET]);
    await page.waitForSelector('[data-quotient]');
    assert.equal(await drop(page, [table({ classes: ['a', 'b'] })]), 'done');
    assert.deepEqual(Object.keys(await cells(page)), ['a,b']);
  });

  test(`a crash of the worker is reported and recovered from (isolated: ${isolated})`, async (t) => {
    const page = await open(t, { isolated, crashes: true });
    await drop(page, SMALL);
    await sabotage(page);
    await type(page, 'Relabelings', '99');
    assert.equal(await settled(page), 'error');
    assert.match(await page.getByRole('alert').innerText(), /crashed.*sabotage/);
    assert.equal(await press(page, 'Resume'), 'done');
    assert.equal(await count(page, 'data-verdict'), 3);
  });
}

test('long work shows its estimate and a way to shorten it, and no result of the settings before', async (t) => {
  const page = await open(t, { threads: 1 });
  await drop(page, SMALL);
  await type(page, 'Relabelings', '0');
  await type(page, 'Points per class', '5');
  await drop(page, [table({ classes: numbered(12), rows: 400, features: 6, gap: 0.05 })]);
  assert.equal(await count(page, 'data-verdict'), 66);
  await type(page, 'Relabelings', '9999');
  await type(page, 'Points per class', '400');
  assert.equal(await count(page, 'data-verdict'), 0);
  await page.getByText(/This will take a while\. Fewer classes/).waitFor();
  assert.match(await page.innerText('.status'), /about .* left/);
  assert.equal(await press(page, 'Cancel'), 'done');
});

test('running out of memory on a pool thread is reported and recovered from', async (t) => {
  const fewPages = (path, body) =>
    path.endsWith('-worker.js') ? String(body).replace(/maximum:\s*\d+/, 'maximum:1200') : body;
  const page = await open(t, { url: await serve({ rewrite: fewPages }), crashes: true });
  await drop(page, [table({ classes: ['a', 'b'], rows: 2000, features: 6, gap: 0 })]);
  await type(page, 'Dimensions', '6');
  await type(page, 'Points per class', '2000');
  assert.equal(await settled(page), 'error');
  assert.match(await page.getByRole('alert').innerText(), /crashed/);
  await type(page, 'Points per class', '20');
  assert.equal(await settled(page), 'done');
});

for (const missing of ['/worker.js', '-worker_bg.wasm.xz']) {
  test(`an engine without its ${missing} is reported, and tried again`, async (t) => {
    let withheld = true;
    const url = await serve({ rewrite: (path, body) => (withheld && path.endsWith(missing) ? null : body) });
    const page = await open(t, { url, wait: false, crashes: true });
    assert.equal(await drop(page, SMALL), 'error');
    withheld = false;
    assert.equal(await drop(page, SMALL), 'done');
  });
}

test('a page whose own code does not arrive says so', async (t) => {
  const url = await serve({ rewrite: (path, body) => (/-page-.*\.xz$/.test(path) ? null : body) });
  const page = await open(t, { url, wait: false });
  await page.getByText(/did not start.*404/).waitFor();
});
