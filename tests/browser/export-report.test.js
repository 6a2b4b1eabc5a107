import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { AWKWARD, save } from './exports.js';
import { drop, settled, showView } from './harness.js';
import { file, folder, npy, table } from './made.js';
import { command, open, press, type } from './suite.js';

/** Opens a report in a tab of its own, where it must request nothing. */
async function read(page, bytes) {
  const [report, requests] = [await page.context().newPage(), []];
  report.on('request', (request) => requests.push(request.url()));
  await report.setContent(bytes.toString());
  assert.deepEqual([requests, await report.locator('script, img, link, [src]').count()], [[], 0]);
  return report;
}

test("the page's report has each view's finding and figures, the fingerprints and the settings", async (t) => {
  const [page, rows] = [await open(t), 4 * 60];
  const layer = (name, gap) => npy(name, [rows, 3], (at, noise) => noise + (at % 3 ? 0 : gap * Math.floor(at / 180)));
  const labels = file('labels.txt', Array.from({ length: rows }, (_, row) => 'abcd'[Math.floor(row / 60)]).join('\n'));
  const files = [layer('early.npy', 0.1), layer('late.npy', 0.3), labels];
  const [findings, figures] = [[], []];
  const note = async () => {
    await settled(page);
    findings.push(await page.innerText('.finding'));
    figures.push(...(await page.$$eval('[data-figure]', (all) => all.map(({ dataset }) => dataset.figure))));
  };
  await drop(page, files);
  await showView(page, 'Depth');
  for (const [label, value] of [['Points per class', '25'], ['Folds, F', '3']]) await type(page, label, value);
  await note();
  await showView(page, 'Pairs');
  await press(page, 'Redraw the sample');
  await press(page, 'Run the sweep');
  await note();
  await page.getByRole('tab', { name: 'Triples' }).click();
  for (const [label, value] of [['Points per class', '20'], ['Relabelings, B', '19']]) await type(page, label, value);
  await settled(page);
  await press(page, 'Measure the spectrum');
  await note();

  const report = await read(page, (await save(page, 'Report')).bytes);
  const [text, drawn] = [await report.innerText('main'), await report.locator('svg > title').allTextContents()];
  const fingerprints = files.map(({ buffer }) => createHash('sha256').update(buffer).digest('hex'));
  const stated = ['m = 25 random', 'F = 3', 'B = 19 ', 'Stability sweep in late', 'Redrawn samples in late', 'Kawamura'];
  for (const expected of [...findings, ...fingerprints, ...stated]) assert.ok(text.includes(expected), expected);
  assert.ok(figures.length > 12);
  for (const title of figures) assert.ok(drawn.includes(title), title);
  assert.ok(!text.includes('m = 200 random'));
});

test('the command writes the same report as the page, and names stay text in it', async (t) => {
  const [page, data] = [await open(t), { ...table({ classes: AWKWARD, gap: 0.3 }), name: '<img src=x>.csv' }];
  const root = await folder(t, [data]);
  await drop(page, [data]);
  const { bytes } = await save(page, 'Report');
  command('pairs', join(root, data.name), '--report', join(root, 'report.html'));
  assert.equal(await readFile(join(root, 'report.html'), 'utf8'), bytes.toString());
  const report = await read(page, bytes);
  assert.equal(await report.innerText('h1'), data.name);
  assert.ok((await report.innerText('[data-table=closest]')).includes(AWKWARD[0]));
});
