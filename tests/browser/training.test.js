import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT, numbers, settled, showView } from './harness.js';
import { changeRows, mean, stepRows } from './steps.js';
import { RESNET, assertRows, chooseClasses, command, dropFew, open, pick, press, type } from './suite.js';

const RUN = join(ROOT, 'www/samples/mlp_run');
const FLAGS = ['--classes', '4,7,9', '--points', '40', '--relabelings', '9'];

test('the sample opens in Training, which agrees with the command', async (t) => {
  const page = await open(t);
  await page.getByRole('button', { name: 'An MLP in training' }).click();
  await page.getByRole('tab', { name: 'Training', selected: true }).waitFor();
  await type(page, 'Points per class', '40');
  await type(page, 'Relabelings of a fold', '9');
  assert.equal(await chooseClasses(page, ['4', '7', '9']), 'done');
  const steps = command('training', RUN, ...FLAGS).layers;
  assert.equal(steps.length, 9);
  assertRows(await numbers(page, 'steps'), stepRows(steps));
  assert.match(await page.innerText('.finding'), /^In fc3, the mean Ê goes from .* at epoch_0 to .* at epoch_10/);

  /** For one layer, a value at each checkpoint, from the pairs' means over their folds. */
  const course = (layer, value) => {
    const at = (step, side) => [step[side].split('/')[0], value(step.tests.map((pair) => mean(pair[side])))];
    const own = steps.filter(({ name }) => name === layer);
    return Object.fromEntries(own.flatMap((step) => [at(step, 'before'), at(step, 'after')]));
  };
  assertRows(
    await numbers(page, 'epochs'),
    ['fc1', 'fc2', 'fc3'].map((layer) => [layer, course(layer, mean)]),
  );
  await pick(page, 'Layer', 'fc1');
  assertRows(
    await numbers(page, 'trajectories'),
    steps[0].tests.map(({ classes }, place) => [classes.join(), course('fc1', (means) => means[place])]),
  );
  await press(page, 'fc3: epoch_2 → epoch_10');
  assertRows(await numbers(page, 'changes'), changeRows(steps.at(-1)));

  await showView(page, 'Depth');
  await pick(page, 'Checkpoint', 'epoch_1');
  assert.deepEqual(Object.keys(await numbers(page, 'separation')), ['epoch_1/fc1', 'epoch_1/fc2', 'epoch_1/fc3']);
});

test('two layers of one file are compared on request, and no result outlives its sides', async (t) => {
  const page = await open(t);
  await dropFew(page, 'Training', [RESNET], ['4', '9']);
  await pick(page, 'Before', 'layer1');
  assert.equal(await press(page, 'Compare'), 'done');
  const flags = '--layer layer1 --after-layer layer4 --classes 4,9'.split(' ');
  const [step] = command('compare', RESNET, RESNET, ...flags).layers;
  assertRows(await numbers(page, 'changes'), changeRows(step));

  await pick(page, 'Before', 'layer4');
  assert.equal(await page.locator('[data-table=changes]').count(), 0);
  assert.ok(await page.getByRole('button', { name: 'Compare' }).isDisabled());
  await pick(page, 'Before', 'layer1');
  assertRows(await numbers(page, 'changes'), changeRows(step));

  await type(page, 'Folds, F', '16');
  await settled(page);
  await press(page, 'Compare');
  assert.match(await page.innerText('[data-comparison]'), /1 pair cannot be tested: a fold needs 20 /);
});
