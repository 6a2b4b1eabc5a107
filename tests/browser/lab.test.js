import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { cells, drop, numbers, settled, showView } from './harness.js';
import { file, table } from './made.js';
import { open } from './suite.js';

const TABLE = table({ classes: ['a', 'b', 'c'], rows: 300, features: 6 });
const SMALL = { Depth: 3, Width: 32, Steps: 300, Batch: 32, 'Check every': 50, 'Decide every': 100, Target: 1 };

const click = (page, name) => page.getByRole('button', { name, exact: typeof name === 'string' }).first().click();
const rested = (page) => page.locator('[data-lab]:not([data-lab=running])').getAttribute('data-lab');
const finding = (page) => page.locator('.lab-account .finding').first().textContent();

async function set(page, settings) {
  for (const [label, value] of Object.entries(settings)) {
    await page.getByLabel(label, { exact: true }).fill(String(value));
    await page.getByLabel(label, { exact: true }).press('Enter');
  }
}

async function openLab(t, settings, { own = true, ...options } = {}) {
  const page = await open(t, options);
  await showView(page, 'Lab');
  if (own) {
    await drop(page, [TABLE]);
    await page.getByRole('combobox', { name: 'Data' }).selectOption({ label: 'the loaded table' });
  }
  for (const fold of ['More on training', 'More on the controller']) await page.getByText(fold).click();
  await set(page, settings);
  return page;
}

async function train(page, button = 'Train one network') {
  await click(page, button);
  assert.equal(await rested(page), 'idle');
}

async function checks(page) {
  await page.locator('summary', { hasText: 'Every check' }).click();
  return numbers(page, 'lab-checks');
}

async function download(page, button) {
  const [saved] = await Promise.all([page.waitForEvent('download'), click(page, button)]);
  return saved;
}

test('MNIST loads on demand, its link starts nothing and gives the same run, and NumPy opens the checkpoints', async (t) => {
  const page = await openLab(t, { ...SMALL, Shift: 1, Checkpoints: 100 }, { own: false });
  await train(page);
  const first = await checks(page);
  assert.ok(first[300].Validation > 0.7);
  assert.ok(first[300].Parameters > first[0].Parameters && first[300].Parameters <= 1.25 * first[0].Parameters);
  assert.deepEqual(Object.keys(await numbers(page, 'lab-decisions')), ['100', '200']);

  const script = 'import sys, numpy; print({name: len(rows) for name, rows in numpy.load(sys.argv[1]).items()})';
  const printed = execFileSync('python', ['-c', script, await (await download(page, 'Save as .npz')).path()]);
  const names = [100, 300].flatMap((step) => [1, 2, 3].map((layer) => `step_${step}/layer_${layer}`));
  const expected = Object.fromEntries([...names, 'labels'].map((name) => [name, 8000]));
  assert.deepEqual(JSON.parse(String(printed).replaceAll("'", '"')), expected);

  const other = await open(t, { url: page.url(), isolated: false });
  await other.getByText('watch the controller reshape it').waitFor();
  assert.equal(await rested(other), 'idle');
  assert.ok(!(await other.evaluate(() => performance.getEntries().some(({ name }) => name.endsWith('mnist.npz')))));
  await train(other);
  assert.deepEqual(await checks(other), first);
});

test('without isolation, a run pauses, resumes behind another tab, restarts on a change and is cancelled', async (t) => {
  const page = await openLab(t, { Steps: 200_000, Depth: 2, Width: 32 }, { isolated: false });
  const step = async () => Number((await finding(page)).match(/At step ([\d,]+)/)[1].replaceAll(',', ''));
  await click(page, 'Train one network');
  await page.getByText(/At step/).waitFor();
  await click(page, 'Pause');
  // The checkpoints are written after the stretch that was in hand.
  await download(page, 'Save as .npz');
  const paused = await step();
  await page.waitForTimeout(700);
  assert.equal(await step(), paused);

  await click(page, 'Resume');
  await page.getByRole('tab', { name: 'Controller' }).click();
  await settled(page);
  await page.getByRole('tab', { name: 'Lab' }).click();
  while ((await step()) === paused) await page.waitForTimeout(100);
  assert.ok((await step()) > paused);

  await set(page, { Steps: 150_000 });
  await page.getByText(/of 150,000/).waitFor();
  await click(page, 'Cancel');
  await page.getByText('It was stopped before its end.').waitFor();
  assert.equal(await rested(page), 'idle');
});

test('the penalty is set against the same run without it, and the checkpoints open in the other views', async (t) => {
  const page = await openLab(t, { ...SMALL, 'Overlap penalty': 2, Checkpoints: 0 });
  await train(page);
  await click(page, 'Open in Pairs');
  await page.waitForSelector('[data-verdict]');
  assert.deepEqual(Object.keys(await cells(page)), ['a,b', 'a,c', 'b,c']);
  assert.equal(await showView(page, 'Training'), 'done');
  assert.deepEqual(Object.keys(await numbers(page, 'epochs')), ['layer_1', 'layer_2', 'layer_3']);

  // The checkpoints have replaced the table as the loaded data, and the lab still trains on the table.
  await showView(page, 'Lab');
  await train(page, 'Train it again without the penalty');
  const [penalised, plain] = Object.values(await numbers(page, 'lab-scores')).map((run) => run['Ê, test rows']);
  assert.notEqual(penalised, plain);
  await page.getByText(`With a penalty of 2, the same run has Ê = ${penalised.toFixed(3)}`).waitFor();
  await page.getByText('6 features, 3 classes').waitFor();
});

test('one click compares the arms, and a saved result and the report hold the comparison', async (t) => {
  const page = await openLab(t, { ...SMALL, 'Seeds to compare': 2 });
  await train(page, /Compare the arms/);
  const [arms, contrasts] = [await numbers(page, 'lab-arms'), await numbers(page, 'lab-contrasts')];
  assert.deepEqual(Object.keys(arms), ['controller', 'plain', 'uniform', 'random', 'layer 1', 'scratch']);
  for (const [arm, { COM }] of Object.entries(arms).slice(1))
    assert.ok(Math.abs(contrasts[arm]['Final COM'] - (arms.controller.COM - COM)) < 1e-9, arm);

  await click(page, 'Command line');
  assert.match(await page.getByLabel('Command', { exact: true }).inputValue(), /^eulerscope lab table.csv --compare --seeds/);
  await click(page, 'Close');
  const report = await readFile(await (await download(page, 'Report')).path(), 'utf8');
  assert.ok(report.includes('Over 2 seeds') && report.includes('COM through training'));
  await settled(page);

  await click(page, /^Save/);
  const [saved] = await Promise.all([page.waitForEvent('download'), click(page.getByRole('dialog'), /^Save/)]);
  const other = await open(t);
  await drop(other, [file('lab.eulerscope', await readFile(await saved.path()))]);
  assert.deepEqual(await numbers(other, 'lab-contrasts'), contrasts);
  assert.equal(await finding(other), await finding(page));
});

test('a refusal names its cause, and the last run stays', async (t) => {
  const page = await openLab(t, SMALL);
  await train(page);
  const before = await finding(page);
  await set(page, { Shift: 2 });
  await click(page, 'Train one network');
  assert.equal(await rested(page), 'error');
  await page.getByText('Only images can be shifted').waitFor();
  assert.equal(await finding(page), before);
  assert.equal((await download(page, 'Save as .npz')).suggestedFilename(), 'lab_test_rows.npz');
});
