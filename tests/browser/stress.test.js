import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cells, drop, numbers, settled, showView } from './harness.js';
import { numbered, npy, table } from './made.js';
import { open, sabotage, type } from './suite.js';

const classes = ['a', 'b', 'c'];

/** Does both in one turn of the page, so that the first cannot finish before the second. */
const atOnce = (page, ...steps) =>
  page.evaluate(async (steps) => {
    for (const { files, dragged, label, text } of steps) {
      const dataTransfer = new DataTransfer();
      for (const [name, contents] of files ?? []) dataTransfer.items.add(new File([contents], name));
      const isNamed = (input) => [...input.labels].some((own) => own.textContent.includes(label));
      const input = files
        ? document.querySelector('input[type=file]')
        : [...document.querySelectorAll('.rail input')].find(isNamed);
      if (dragged) input.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      else {
        Object.assign(input, files ? { files: dataTransfer.files } : { value: text });
        input.dispatchEvent(new Event('change', { bubbles: true }));
      }
      if (!dragged) await new Promise(queueMicrotask);
    }
  }, steps);

const dump = (name, options) => [name, String(table({ classes, ...options }).buffer)];

test('a setting that changes while dropped files are on their way loses neither', async (t) => {
  const page = await open(t);
  await drop(page, [table({ classes })]);
  const files = [dump('other.csv', { classes: ['x', 'y'] })];
  await atOnce(page, { files, dragged: true }, { label: 'Points per class', text: '7' });
  assert.equal(await settled(page), 'done');
  assert.deepEqual(Object.keys(await cells(page)), ['x,y']);
  assert.equal(await page.getByLabel('Points per class').inputValue(), '7');
});

test('Models keeps a drop through a second drop and a change of a setting', async (t) => {
  const page = await open(t);
  await showView(page, 'Models');
  const dumps = numbered(4).map((model) => dump(`m${model}.csv`, { gap: 0.2 * model }));
  const rows = numbered(4).map((model) => `m${model}.csv,${model % 2},${model >> 1}`);
  const models = ['runs.csv', ['file,kind,seed', ...rows].join('\n')];
  await atOnce(page, { files: dumps.slice(0, 3) }, { files: [models] });
  await settled(page);
  await page.getByText('1 row without a file: m3.csv.').waitFor();
  await atOnce(page, { files: dumps.slice(3) }, { label: 'Points per class', text: '7' });
  assert.equal(await settled(page), 'done');
  assert.equal(Object.keys(await numbers(page, 'models')).length, 4);
  assert.equal(await page.getByLabel('Points per class').inputValue(), '7');
});

test('two tabs work side by side, and a crash in one spares the other', async (t) => {
  const one = await open(t, { crashes: true });
  const other = await one.context().newPage();
  await other.goto(one.url());
  await Promise.all([drop(one, [table({ classes })]), drop(other, [table({ classes: ['x', 'y'] })])]);
  assert.deepEqual(Object.keys(await cells(one)), ['a,b', 'a,c', 'b,c']);
  await sabotage(one);
  await Promise.all([one, other].map((page) => type(page, 'Relabelings', '99')));
  assert.deepEqual(await Promise.all([one, other].map(settled)), ['error', 'done']);
  assert.equal((await cells(other))['x,y'].verdict, 'separated');
});

test('values near 1e300 and 1e-300 give the matrix of plain ones, and can be drawn', async (t) => {
  const page = await open(t);
  const matrices = [];
  for (const unit of [1, 1e300, 1e-300]) {
    const layer = npy('layer.npy', [90, 3], (index, noise) => (noise + (Math.floor(index / 3) % 3) / 4) * unit);
    assert.equal(await drop(page, [layer, npy('labels.npy', [90], (row) => row % 3)]), 'done');
    matrices.push(await cells(page));
    assert.doesNotMatch(await page.innerText('main'), /NaN|\binf\b|\d{20}/);
  }
  assert.equal(Object.keys(matrices[0]).length, 3);
  assert.deepEqual(matrices.slice(1), [matrices[0], matrices[0]]);
});

test('finished runs leave no elements and no listeners behind', async (t) => {
  const page = await open(t);
  const session = await page.context().newCDPSession(page);
  const countersAfter = async (runs) => {
    for (let run = 0; run < runs; run += 1) {
      await drop(page, [table({ classes, rows: 10 })]);
      for (const view of ['Triples', 'Pairs']) await showView(page, view);
    }
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await session.send('HeapProfiler.collectGarbage');
    return session.send('Memory.getDOMCounters');
  };
  const [early, late] = [await countersAfter(2), await countersAfter(6)];
  // One view is hundreds of nodes, and dozens of listeners.
  assert.ok(late.nodes < early.nodes + 100, `${early.nodes} nodes became ${late.nodes}`);
  assert.ok(late.jsEventListeners < early.jsEventListeners + 6);
});
