import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drop, numbers, settled, showView } from './harness.js';
import { numbered, table } from './made.js';
import {
  RESNET,
  assertRows,
  cancelOnSightOf,
  chooseClasses,
  command,
  dropFew,
  open,
  press,
  type,
  countJobs,
} from './suite.js';

const CLASSES = ['3', '4', '5', '8', '9'];
const FLAGS = ['--points', '30'];

async function openTriples(t) {
  const page = await open(t);
  await dropFew(page, 'Triples', [RESNET], []);
  await type(page, 'Points per class', '30');
  for (const name of CLASSES) await page.locator('.rail').getByRole('checkbox', { name, exact: true }).check();
  assert.equal(await settled(page), 'done');
  return page;
}

async function assertFloor(part, floor) {
  const row = (median) => ({ 'Median ratio': median, 'From the floor': median - floor.pooled.median });
  assertRows(await numbers(part, 'floor'), [
    ...floor.layers.map(([name, median]) => [name, row(median)]),
    ['without structure', { 'Median ratio': floor.pooled.median, Dominated: floor.pooled.dominated }],
  ]);
  assert.ok(Math.abs((await part.locator('[data-p]').getAttribute('data-p')) - floor.p) < 1e-12);
  assert.match(await part.innerText(), /descriptive/);
}

test('Triples and its null floor agree with the command', async (t) => {
  const page = await openTriples(t);
  const { layers, floor } = command('triples', RESNET, '--layer', 'layer4', '--classes', CLASSES.join(), ...FLAGS);
  const row = ({ classes, quotient, ratio, dominance: { strongest, refined } }) => [
    classes.join(),
    { Ê: quotient, 'Strongest pair': strongest, Ratio: ratio, Refined: refined?.ratio ?? null },
  ];
  assertRows(await numbers(page, 'triples'), layers[0].tests.map(row));
  const exceptions = layers[0].tests.filter(({ ratio }) => ratio > 1);
  assert.equal(await page.locator('[data-table=exceptions] [data-row]').count(), exceptions.length);
  await assertFloor(page.locator('[data-floor=layer]'), floor);

  await press(page, '4, 5 and 9');
  assert.equal(await page.innerText('.pair-name'), '4, 5 and 9');
  assert.match(await page.innerText('.certificate'), /make the overlap[^]*Against its pairs[^]*Ê of 4 and 9/);
  await page.getByRole('img', { name: 'Each triple against its strongest pair' }).focus();
  await page.keyboard.press('ArrowRight');
  const [pointed] = (await page.innerText('.readout')).split(':');
  await page.keyboard.press('Enter');
  assert.equal(await page.innerText('.pair-name'), pointed);

  await press(page, 'Scan all layers');
  const ofAllLayers = command('triples', RESNET, '--classes', CLASSES.join(), ...FLAGS);
  await assertFloor(page.locator('[data-floor=all]'), ofAllLayers.floor);
});

test('the spectrum agrees with the command, and is kept like the floor', async (t) => {
  const page = await openTriples(t);
  await page.getByRole('group', { name: 'Classes of the spectrum' }).getByLabel('3').uncheck();
  assert.equal(await press(page, 'Measure the spectrum'), 'done');
  const [{ floors }] = command('spectrum', RESNET, '--layer', 'layer4', '--classes', '4,5,8,9', ...FLAGS).layers;
  const rows = floors.map(({ level, onset, mass, quotient, p_down }) => [
    String(level),
    { Onset: onset, Mass: mass, Ê: quotient, 'p↓': p_down },
  ]);
  assertRows(await numbers(page, 'spectrum'), rows);

  const jobs = await countJobs(page);
  await showView(page, 'Training');
  assert.equal(await page.getByLabel('Dimensions').inputValue(), '5');
  await showView(page, 'Triples');
  assert.equal(await page.getByLabel('Dimensions').inputValue(), '4');
  assertRows(await numbers(page, 'spectrum'), rows);
  assert.equal(await jobs(), 1);
  await type(page, 'Dimensions', '3');
  assert.equal(await page.locator('[data-table]').count(), 0);
});

test('triples are plotted as they finish, and stay after a cancel', async (t) => {
  const page = await open(t);
  await showView(page, 'Triples');
  await cancelOnSightOf(page, 'canvas');
  assert.equal(await drop(page, [table({ classes: numbered(12) })]), 'done');
  assert.match(await page.innerText('.finding'), /^Stopped at [1-9]\d* of 220 triples/);
  assert.equal(await page.locator('canvas').count(), 1);
  await press(page, 'Resume');
  assert.equal(Object.keys(await numbers(page, 'triples')).length, 220);
});

test('triples take 3 to 30 classes, and fit a phone', async (t) => {
  const page = await open(t, { viewport: { width: 380, height: 760 } });
  await drop(page, [table({ classes: numbered(31).map((place) => `a_rather_long_name_${place}`), rows: 8, gap: 0 })]);
  await showView(page, 'Triples');
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
  await chooseClasses(page, []);
  assert.match(await page.innerText('.finding'), /at least three/);
  await showView(page, 'Depth');
  await press(page, /^All$/);
  assert.equal(await showView(page, 'Triples'), 'done');
  assert.match(await page.innerText('.finding'), /at most 30 classes/);
});
