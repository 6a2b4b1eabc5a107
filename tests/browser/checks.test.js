import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { save } from './exports.js';
import { cells, drop, numbers, settled } from './harness.js';
import { table } from './made.js';
import { RESNET, assertRows, cellsOf, command, commandTests, dropFew, fixtures, open, press, type } from './suite.js';

const SMALL = fixtures('plain.npy', 'labels.npy');

test('the examples, the redraws and the sweep agree with the command', async (t) => {
  const page = await open(t);
  await dropFew(page, 'Pairs', [RESNET], ['3', '4', '5', '9']);
  await type(page, 'Points per class', '40');
  await settled(page);
  const flags = '--layer layer4 --classes 3,4,5,9 --points 40 --examples 80 --redraws --stability'.split(' ');
  const [{ tests, redraws, stability }] = command('pairs', RESNET, ...flags).layers;
  const [pair, spread] = [tests, redraws].map((list) => list.find(({ classes }) => classes.join() === '4,9'));

  await page.click('[data-classes="4,9"]');
  assertRows(
    await numbers(page, 'examples'),
    pair.examples.map((example) => [
      String(example.row),
      { Class: example.class, Share: example.share, 'Neighbour rate': example.neighbour_rate },
    ]),
  );
  assert.equal(await page.getAttribute('[data-table=examples] [data-row]', 'data-row'), String(pair.examples[0].row));
  assert.ok((await page.innerText('.certificate')).includes(`Tightness\n${pair.unprojected.tightness.toFixed(3)}`));

  await press(page, 'Redraw the sample');
  assert.ok(Math.abs((await page.getAttribute('[data-spread]', 'data-spread')) - spread.deviation) < 1e-12);
  await press(page, 'Run the sweep');
  const row = (points) =>
    stability.filter((cell) => cell.points === points).map((cell) => [`d₀ = ${cell.dims}`, cell.quotient]);
  assertRows(
    await numbers(page, 'sweep'),
    [50, 100, 200, 400].map((points) => [String(points), Object.fromEntries(row(points))]),
  );
});

test('the control and the density offset agree with the command, and say that they are on', async (t) => {
  const page = await open(t);
  await drop(page, SMALL);
  await press(page, 'Run the control');
  assert.deepEqual(await cells(page), cellsOf(commandTests(...SMALL, '--shuffle-labels')));
  assert.match(await page.innerText('.finding'), /^Labels shuffled/);
  assert.match(await page.innerText('.control'), /any finding is false/);
  const profile = async () => String((await save(page, 'Save as SVG: The profile')).bytes);
  assert.match(await profile(), /labels shuffled/);
  const figures = String((await save(page, 'Report')).bytes).match(/<svg.*?<\/svg>/gs);
  assert.ok(figures.length > 3 && figures.every((figure) => /labels (were )?shuffled/.test(figure)));
  await press(page, 'Back to the true labels');
  assert.doesNotMatch(await profile(), /shuffled/);
  assert.equal(await page.locator('.control').count(), 0);

  await page.getByText('Advanced').click();
  await page.getByLabel('Density offset').check();
  await settled(page);
  assert.deepEqual(await cells(page), cellsOf(commandTests(...SMALL, '--density-offset')));
  assert.match(await page.innerText('main'), /density offset is on/);
});

test('exported examples hold no formulas, and redraws of whole classes are called meaningless', async (t) => {
  const page = await open(t);
  await drop(page, [table({ classes: ['=1+1', '@b'], gap: 0.2 })]);
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save as CSV: The examples')]);
  const [headings, ...lines] = (await readFile(await download.path(), 'utf8')).trim().split('\n');
  assert.equal(headings, '"Row","Class","Share","Simplices","Neighbour rate"');
  assert.equal(lines.length, Object.keys(await numbers(page, 'examples')).length);
  for (const line of lines) assert.match(line, /^\d+,"'(=1\+1|@b)",[\d.]+,\d+,[\d.]+$/);

  await press(page, 'Redraw the sample');
  assert.match(await page.innerText('.certificate'), /takes 100.0% .* says nothing about new data/);
});
