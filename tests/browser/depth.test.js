import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cells, drop, numbers, settled, showView } from './harness.js';
import { npy, table } from './made.js';
import { changeRows, stepRows } from './steps.js';
import {
  RESNET,
  assertRows,
  cancelOnSightOf,
  command,
  dropFew,
  open,
  press,
  shownLayer,
  type,
  countJobs,
} from './suite.js';

test('Depth agrees with the command, and follows its settings', async (t) => {
  const page = await open(t);
  assert.equal(await dropFew(page, 'Depth', [RESNET], ['4', '7', '9']), 'done');
  const { layers, steps } = command('depth', RESNET, '--classes', '4,7,9');
  const byLayer = (cellsOf) => layers.map(({ name, summary }) => [name, cellsOf(summary)]);
  assertRows(
    await numbers(page, 'separation'),
    byLayer((summary) => ({
      'Mean Ê': summary.quotient,
      Separated: summary.separated,
      'Neighbour rate': summary.neighbour_rate,
      'Probe error': summary.probe_error,
      'Fisher ratio': summary.fisher_ratio,
      'Mean-distance ratio': summary.mean_distance_ratio,
      'Energy distance': summary.energy_distance,
    })),
  );
  assertRows(
    await numbers(page, 'reach'),
    byLayer((summary) => ({
      'Effective rank': summary.effective_rank,
      'Scale window': summary.scale_window,
      'Ambient first contact': summary.ambient_first_contact,
      'At p ≤ 0.05': summary.ambient_apart,
      Tightness: summary.tightness,
    })),
  );
  assertRows(
    await numbers(page, 'baselines'),
    byLayer(({ baselines }) => ({
      'Probe accuracy': baselines.probe_accuracy,
      NC1: baselines.nc1,
      'CKA to the last layer': baselines.cka,
    })),
  );
  const course = (place) => Object.fromEntries(layers.map(({ name, tests }) => [name, tests[place].quotient]));
  assertRows(
    await numbers(page, 'trajectories'),
    layers[0].tests.map(({ classes }, place) => [classes.join(), course(place)]),
  );
  assertRows(await numbers(page, 'steps'), stepRows(steps));
  for (const step of steps) {
    await press(page, `${step.before} → ${step.after}`);
    assertRows(await numbers(page, 'changes'), changeRows(step));
  }
  assert.ok((await page.innerText('.finding')).includes(`${layers.at(-1).summary.quotient.toFixed(2)} at layer4`));

  await type(page, 'Folds, F', '4');
  await settled(page);
  const inFourFolds = command('depth', RESNET, '--classes', '4,7,9', '--folds', '4');
  assertRows(await numbers(page, 'steps'), stepRows(inFourFolds.steps));
});

test('Depth keeps its layers through a cancel, leads to Pairs, and computes nothing twice', async (t) => {
  const page = await open(t);
  await dropFew(page, 'Depth', [RESNET], ['4', '9']);
  await cancelOnSightOf(page, '[data-table=separation] tr:only-child[data-row]');
  await page.getByRole('checkbox', { name: '7', exact: true }).check();
  await settled(page);
  assert.match(await page.innerText('.finding'), /^Stopped after 1 of 5 layers/);
  await press(page, 'Resume');
  const finished = await numbers(page, 'trajectories');
  assert.equal(Object.keys(await numbers(page, 'separation')).length, 5);

  const jobs = await countJobs(page);
  await press(page, /^layer2$/);
  assert.equal(await shownLayer(page), 'layer2');
  assert.equal((await cells(page))['4,9'].quotient, finished['4,9'].layer2);
  await showView(page, 'Depth');
  assert.deepEqual(await numbers(page, 'trajectories'), finished);
  assert.equal(await jobs(), 1);
});

test('a layer with NaN is named, does not stop the others, and has its remedy', async (t) => {
  const page = await open(t);
  await showView(page, 'Depth');
  const layer = (name, bad) => npy(name, [90, 3], (index, noise) => (index === bad ? NaN : noise));
  const labels = npy('labels.npy', [90], (row) => row % 3);
  assert.equal(await drop(page, [layer('layer1.npy'), layer('layer2.npy', 7), layer('layer3.npy'), labels]), 'done');
  assert.match(await page.getByRole('alert').innerText(), /layer2 has NaN/);
  assert.deepEqual(Object.keys(await numbers(page, 'separation')), ['layer1', 'layer3']);
  await press(page, 'Leave those rows out');
  assert.deepEqual(Object.keys(await numbers(page, 'separation')), ['layer1', 'layer2', 'layer3']);
  assert.match(await page.innerText('.finding'), /no change could be tested/);
});

test('the keyboard reaches the tabs, and a view without its input says what to drop', async (t) => {
  const page = await open(t);
  await drop(page, [table({ classes: ['a', 'b'] })]);
  await page.getByRole('tab', { name: 'Pairs', selected: true }).focus();
  for (const need of [/two or more layers/, /each checkpoint/, /three or more classes/]) {
    for (const key of ['ArrowRight', 'Enter']) await page.keyboard.press(key);
    assert.equal(await settled(page), 'done');
    assert.match(await page.innerText('.finding'), need);
    assert.equal(await page.locator('main .sample').count(), 1);
  }
  for (const key of ['End', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await settled(page);
  assert.deepEqual(Object.keys(await cells(page)), ['a,b']);
});
