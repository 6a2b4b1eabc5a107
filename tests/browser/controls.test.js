import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cells, drop, settled } from './harness.js';
import { npy, numbered, table } from './made.js';
import { cellsOf, commandTests, fixtures, open, pick, press, shownLayer, type } from './suite.js';

const SMALL = fixtures('plain.npy', 'labels.npy');
const unfold = (page, text) => page.locator('summary', { hasText: text }).first().click();
const layers = (page) => page.locator('.view-heading option').allTextContents();

test('the settings mean what the flags of the command mean', async (t) => {
  const page = await open(t);
  await drop(page, SMALL);
  await unfold(page, 'Advanced');
  for (const [label, text] of Object.entries({ Points: '20', Dimensions: '3', Relabelings: '99', Seed: '7' })) {
    await type(page, label, text);
  }
  await pick(page, 'Projection', 'one for the layer');
  await pick(page, 'Sample', 'first rows');
  const flags = '--points 20 --dims 3 --relabelings 99 --seed 7 --projection layer --sample first'.split(' ');
  assert.deepEqual(await cells(page), cellsOf(commandTests(...SMALL, ...flags)));
  await press(page, 'Back to the defaults');
  assert.deepEqual(await cells(page), cellsOf(commandTests(...SMALL)));
});

test('a setting out of range is refused, and its field shows the one in use', async (t) => {
  const page = await open(t);
  await drop(page, SMALL);
  for (const [text, message] of [
    ['7', /from 1 to 6/],
    ['two', /not a number/],
  ]) {
    await type(page, 'Dimensions', text);
    assert.match(await page.getByRole('alert').innerText(), message);
    assert.equal(await page.getByLabel('Dimensions').inputValue(), '5');
  }
  assert.equal(await page.locator('[data-verdict]').count(), 3);
});

test('the rail says how an array was read, and changes its reduction, axes and scaling', async (t) => {
  const page = await open(t);
  await drop(page, [npy('tokens.npy', [90, 4, 8], (_, noise) => 9 * noise), npy('labels.npy', [90], (row) => row % 3)]);
  assert.match(await page.innerText('.files'), /averaged/);
  const averaged = await cells(page);
  await unfold(page, 'tokens');
  for (const [list, option] of [
    ['Reduction', 'first token'],
    ['Axes', 'channels first'],
    ['Scaling', 'rows of length 1'],
  ]) {
    const before = await cells(page);
    assert.equal(await pick(page, list, option), 'done');
    assert.notDeepEqual(await cells(page), before, list);
  }
  await press(page, 'Undo my choices');
  assert.deepEqual(await cells(page), averaged);
  assert.equal(await page.getByLabel('Reduction').inputValue(), 'mean');
});

test('the rail adds, orders, ignores and removes layers', async (t) => {
  const page = await open(t);
  await drop(page, SMALL);
  await page.getByLabel('Add files').setInputFiles(fixtures('fortran.npy', 'float16.npy'));
  await settled(page);
  assert.deepEqual(await layers(page), ['float16', 'fortran', 'plain']);
  await unfold(page, 'Order of the layers');
  await press(page, 'Move plain earlier');
  assert.deepEqual(await layers(page), ['float16', 'plain', 'fortran']);
  assert.equal(await shownLayer(page), 'fortran');
  await unfold(page, 'float16');
  await pick(page, 'Role', 'ignored');
  assert.deepEqual(await layers(page), ['plain', 'fortran']);
  await press(page, 'Remove fortran.npy');
  assert.deepEqual(await layers(page), ['plain']);
  for (const name of ['plain', 'float16']) await press(page, `Remove ${name}.npy`);
  assert.equal(await press(page, 'Remove labels.npy'), 'empty');
});

test('many classes start on the largest, and can be chosen up to 100', async (t) => {
  const page = await open(t);
  await drop(page, [table({ classes: numbered(101), rows: 8 })]);
  assert.match(await page.innerText('main'), /12 largest of 101/);
  await unfold(page, 'Classes:');
  await press(page, '100 largest');
  assert.equal(await page.locator('[data-verdict]').count(), 4950);
  assert.ok(await page.getByRole('checkbox', { name: '100', exact: true }).isDisabled());
  await page.locator('.rail').getByText('None').click();
  assert.match(await page.innerText('.finding'), /at least two/);
  for (const name of ['100', '7']) await page.getByRole('checkbox', { name, exact: true }).check();
  await settled(page);
  assert.deepEqual(Object.keys(await cells(page)), ['7,100']);
});

test('too few relabelings are remedied in one click, and a result can be sharpened', async (t) => {
  const page = await open(t);
  await drop(page, [table({ classes: numbered(5), gap: (place) => (place ? 0 : 0.9) })]);
  await type(page, 'Relabelings', '19');
  await settled(page);
  assert.equal(await page.locator('[data-verdict=separated]').count(), 0);
  await press(page, /Rerun with \d+ relabelings/);
  assert.equal((await cells(page))['0,1'].verdict, 'separated');
  await press(page, 'Sharpen');
  assert.equal(await page.getByLabel('Relabelings, B').inputValue(), '999');
});

test('a dominant feature and a coarse grid each have their remedy', async (t) => {
  const page = await open(t);
  const twoModes = npy('layer.npy', [90, 8], (index, noise) => noise + (index % 16 === 0 ? 5000 : 0));
  await drop(page, [twoModes, npy('labels.npy', [90], (index) => Math.floor(index / 30))]);
  await press(page, /Rerun all pairs up to/);
  assert.match(await page.innerText('main'), /The radii of every pair end at/);
  await press(page, 'Give each pair its own range');
  assert.match(await page.innerText('main'), /Feature 0 holds/);
  await press(page, 'Z-score the features');
  assert.doesNotMatch(await page.innerText('main'), /Feature 0 holds/);
});

test('predictions bring the ranking against confusions', async (t) => {
  const page = await open(t);
  const classOf = (row) => Math.floor(row / 30);
  await drop(page, [
    npy('layer.npy', [120, 3], (index, noise) => noise + 0.2 * classOf(index / 3)),
    npy('labels.npy', [120], classOf),
    npy('predictions.npy', [120], (row) => classOf(Math.min(row + 4, 119))),
  ]);
  assert.match(await page.innerText('.overview'), /Confused[^]*Spearman/);
});

test('the keyboard opens a certificate and reads its figure', async (t) => {
  const page = await open(t);
  await drop(page, SMALL);
  await page.locator('[data-classes][tabindex="0"]').focus();
  for (const key of ['ArrowUp', 'ArrowDown', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  assert.equal(await page.innerText('.pair-name'), '1 and 2');
  assert.match(await page.getAttribute(':focus', 'title'), /^1 and 2: \w.*, fewer than 200 points$/);
  assert.match(await page.innerText(':focus'), /\*\n[✓○▲◇]/);
  for (const name of [/^Save as SVG: The profile/, /^Save as PNG: The profile/, /^The profile\./]) {
    await page.keyboard.press('Tab');
    assert.match(await page.getAttribute(':focus', 'aria-label'), name);
  }
  await page.keyboard.press('ArrowRight');
  assert.match(await page.innerText('.readout'), /^r = 0\nobserved: 0/);
});

test('the figures follow the selected pair and the colour scheme', async (t) => {
  const page = await open(t);
  await drop(page, SMALL);
  const pictures = () =>
    page.$$eval('canvas', async (plots) => {
      // A canvas is drawn in the frame after it is laid out.
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      return plots.map((plot) => plot.toDataURL());
    });
  const seen = [];
  for (const classes of ['0,1', '1,2']) {
    await page.click(`[data-classes="${classes}"]`);
    seen.push(...(await pictures()));
  }
  await page.emulateMedia({ colorScheme: 'dark' });
  seen.push(...(await pictures()));
  assert.equal(new Set(seen).size, 9);
});

test('a phone scrolls only downwards, and figures have its density', async (t) => {
  const page = await open(t, { viewport: { width: 380, height: 760 }, deviceScaleFactor: 3 });
  await drop(page, [table({ classes: numbered(12).map((place) => `a_rather_long_class_name_${place}`) })]);
  await page.waitForFunction(() =>
    [...document.querySelectorAll('canvas')].every((plot) => plot.width === 3 * plot.clientWidth),
  );
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
});
