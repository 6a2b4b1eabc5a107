import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { AWKWARD, save } from './exports.js';
import { ROOT, cells, drag, drop, numbers, settled, showView } from './harness.js';
import { folder, npy, table } from './made.js';
import { changeRows, stepRows } from './steps.js';
import { assertRows, cellsOf, chooseClasses, open, pick, press, type } from './suite.js';

const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };

/** Copies the view's lines, runs them in a shell in `cwd`, and returns the JSON of each. */
async function runCopied(page, cwd) {
  await settled(page);
  await press(page, 'Command line');
  await press(page, 'Copy the command');
  await page.getByText('Copied.').waitFor();
  const lines = (await page.evaluate(() => navigator.clipboard.readText())).split('\n');
  await page.keyboard.press('Escape');
  const env = { PATH: join(ROOT, 'target/release') + delimiter + process.env.PATH };
  return lines.map((line) => JSON.parse(execFileSync('sh', ['-c', `${line} --json`], { cwd, env })));
}

test('the copied line gives the matrix, with awkward names and every setting changed', async (t) => {
  const [page, file] = [await open(t, CLIPBOARD), { ...table({ classes: [...AWKWARD, 'z'], gap: 0.3 }), name: '-my $data.csv' }];
  const cwd = await folder(t, [file]);
  await drop(page, [file]);
  await chooseClasses(page, AWKWARD);
  await page.getByText('Advanced').click();
  const typed = { 'Points per class': 30, Dimensions: 2, 'Relabelings, B': 49, Seed: 7, 'False discovery': 0.1, 'Largest radius': 0.6 };
  for (const [label, value] of Object.entries(typed)) await type(page, label, String(value));
  const listed = { Projection: 'one for the layer', Sample: 'first rows', Adjustment: 'BY' };
  for (const [list, label] of Object.entries(listed)) await pick(page, list, label);
  for (const label of ['Shuffle the labels', 'Density offset']) await page.getByLabel(label).check();
  await settled(page);
  await press(page, 'Redraw the sample');
  const [matrix, redrawn] = await runCopied(page, cwd);
  assert.deepEqual(await cells(page), cellsOf(matrix.layers[0].tests));
  assert.deepEqual([matrix.settings.fdr, matrix.settings.adjustment], [0.1, 'by']);
  assert.equal(Number(await page.getAttribute('[data-spread]', 'data-spread')), redrawn.layers[0].redraws[0].deviation);
});

test('the copied lines give the other views, for a folder that is read by choices', async (t) => {
  const [page, rows] = [await open(t, CLIPBOARD), 4 * 60];
  const layer = (name, gap) => npy(`run/${name}.npy`, [rows, 3], (at, noise) => noise + (at % 3 ? 0 : gap * Math.floor(at / 180)));
  const gaps = { 'epoch_1/a,1': 0.05, 'epoch_1/b': 0.1, 'epoch_2/a,1': 0.2, 'epoch_2/b': 0.3 };
  const labels = npy('run/labels.npy', [rows], (at) => Math.floor(at / 60));
  const cwd = await folder(t, [...Object.entries(gaps).map(([name, gap]) => layer(name, gap)), labels]);
  await showView(page, 'Depth');
  await drag(page, [join(cwd, 'run')]);
  const typed = { 'Points per class': 25, 'Relabelings, B': 19, 'Folds, F': 3, 'Relabelings of a fold': 9 };
  for (const [label, value] of Object.entries(typed)) await type(page, label, String(value));
  await page.locator('.rail summary', { hasText: 'Order' }).click();
  await press(page, 'Move epoch_1/b earlier');
  await page.locator('.rail summary', { hasText: 'epoch_1/b' }).first().click();
  await page.getByLabel('Scaling').first().selectOption({ index: 1 });
  await settled(page);
  await pick(page, 'Checkpoint', 'epoch_1');
  assertRows(await numbers(page, 'steps'), stepRows((await runCopied(page, cwd))[0].steps));

  await showView(page, 'Training');
  await pick(page, 'Before', 'epoch_1/a,1');
  await press(page, /^Compare$/);
  const [training, compared] = await runCopied(page, cwd);
  assertRows(await numbers(page, 'steps'), stepRows(training.layers));
  assertRows(await numbers(page.locator('[data-comparison]'), 'changes'), changeRows(compared.steps[0]));

  await showView(page, 'Triples');
  await type(page, 'Points per class', '20');
  await type(page, 'Relabelings, B', '19');
  await settled(page);
  await press(page, 'Measure the spectrum');
  const [triples, spectrum] = await runCopied(page, cwd);
  assertRows(await numbers(page, 'triples'), triples.layers[0].tests.map(({ classes, quotient }) => [classes.join(), { Ê: quotient }]));
  assert.equal((await numbers(page, 'floor'))['without structure']['Median ratio'], triples.floor.pooled.median);
  assertRows(await numbers(page, 'spectrum'), spectrum.layers[0].floors.map(({ level, quotient }) => [String(level), { Ê: quotient }]));
});

test('the copied line compares two layers of one file', async (t) => {
  const [page, cwd] = [await open(t, CLIPBOARD), join(ROOT, 'www/samples')];
  await showView(page, 'Training');
  await drop(page, [join(cwd, 'resnet18.npz')]);
  await chooseClasses(page, ['4', '9']);
  await type(page, 'Points per class', '20');
  await settled(page);
  await press(page, /^Compare$/);
  assertRows(await numbers(page, 'changes'), changeRows((await runCopied(page, cwd))[0].layers[0]));
});

test("the copied line gives the controller's advice, and stands in the report", async (t) => {
  const [page, cwd] = [await open(t, CLIPBOARD), join(ROOT, 'www/samples')];
  await showView(page, 'Controller');
  await drop(page, [join(cwd, 'mlp_six_layers.npz')]);
  await type(page.locator('.rail'), 'Budget', '1.1x');
  const [advice] = await runCopied(page, cwd);
  assert.equal((await page.locator('.decision dd').allTextContents()).join(' '), advice.decision.text);
  assert.equal(Number(await page.getAttribute('.decision', 'data-com')), advice.com);
  assert.match((await save(page, 'Report')).bytes.toString(), /<pre>eulerscope controller mlp_six_layers.npz --budget 1.1x</);
});
