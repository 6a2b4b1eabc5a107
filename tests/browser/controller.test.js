import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT, drop, numbers, settled, showView } from './harness.js';
import { folder, npy } from './made.js';
import { assertRows, command, open, pick, press, type } from './suite.js';

const SIX_LAYERS = join(ROOT, 'www/samples/mlp_six_layers.npz');

async function openController(t, options) {
  const page = await open(t, options);
  await showView(page, 'Controller');
  return page;
}

async function set(page, label, text) {
  await type(page.locator('.rail'), label, text);
  return settled(page);
}

/** The page shows just what the command prints. */
async function assertShows(page, { layers, beta0, beta1, complexity, drops, com, decision }) {
  const cellsOf = (at) => ({ 'β₀': beta0[at], 'β₁': beta1[at], B: complexity[at], Δ: drops[at - 1] ?? null });
  assertRows(
    await numbers(page, 'betti'),
    layers.map((name, at) => [name, cellsOf(at)]),
  );
  assert.equal(Number(await page.locator('.decision').getAttribute('data-com')), com);
  assert.equal((await page.locator('.decision dd').allTextContents()).join(' '), decision.text);
}

test('the Controller agrees with the command, follows its settings, and keeps them in its link', async (t) => {
  const page = await openController(t);
  assert.equal(await press(page, /six-layer MLP/), 'done');
  const usual = command('controller', SIX_LAYERS);
  assert.deepEqual([usual.dominant, usual.target, usual.decision.action], ['fc1', 0.6 * 7, 'widen']);
  await assertShows(page, usual);
  assert.match(await page.locator('.finding').textContent(), /early, most in fc1 .* widen fc1 to 160 units/);
  assert.match(await page.locator('.heuristic').textContent(), /heuristic, not a certificate/);
  await page.getByText("The resamples' numbers").click();
  assertRows(
    await numbers(page, 'resamples'),
    usual.resampled.map(({ com, dominant }, at) => [String(at + 1), { COM: com, 'ℓ*': dominant }]),
  );

  await set(page, 'Neighbours, k', '10');
  await set(page, 'Weight of β₁', '1');
  await set(page, 'Budget', '1.05x');
  await pick(page, 'Growth', 'insert a block');
  await page.getByText('Layers to measure').click();
  await page.getByRole('checkbox', { name: 'fc6' }).uncheck();
  await settled(page);
  const layers = usual.layers.slice(0, -1).flatMap((name) => ['--layer', name]);
  const flags = ['-k', '10', '--loop-weight', '1', '--budget', '1.05x', '--growth', 'insert', ...layers];
  const changed = command('controller', SIX_LAYERS, ...flags);
  assert.ok(changed.decision.action === 'insert' && changed.decision.removed > 0);
  await assertShows(page, changed);

  await set(page, 'Accuracies', '97');
  assert.match(await page.locator('.problem').textContent(), /from 0 to 1, not 97/);
  await page.reload();
  await assertShows(page, changed);
});

test('checkpoints of tokens without labels give a trajectory, without threads too', async (t) => {
  // The second layer gathers its tokens into fewer places as training goes on.
  const files = [1, 2, 3].flatMap((epoch) => [
    npy(`epoch_${epoch}_block0.npy`, [30, 9, 6], (_, noise) => noise),
    npy(`epoch_${epoch}_block1.npy`, [30, 9, 6], (at, noise) => noise / epoch + (Math.floor(at / 6) % 3)),
    npy(`epoch_${epoch}_block2.npy`, [30, 9, 6], (at, noise) => noise / 9 + (Math.floor(at / 6) % 3)),
  ]);
  const page = await openController(t, { isolated: false });
  assert.equal(await drop(page, files), 'done');
  await set(page, 'Target', '0.1');
  assert.equal(await set(page, 'Accuracies', '0.5, 0.9'), 'error');
  assert.equal(await set(page, 'Accuracies', '0.5, 0.9, 0.901'), 'done');
  const last = command('controller', await folder(t, files), '--target', '0.1', '--accuracies', '0.5,0.9,0.901');
  const actions = last.trajectory.map(({ decision }) => decision.action);
  assert.deepEqual([last.points, actions], [270, ['hold', 'hold', 'prune']]);
  assertRows(
    await numbers(page, 'trajectory'),
    last.trajectory.map(({ checkpoint, com, decision }) => [checkpoint, { COM: com, Action: decision.action }]),
  );
  await assertShows(page, last);
  await page.locator('[data-table=trajectory] tbody button').first().click();
  await assertShows(page, last.trajectory[0]);
});

test('a result that the command saved opens in the Controller, without its files', async (t) => {
  const saved = join(await folder(t, []), 'advice.eulerscope');
  const flags = ['--layer', 'input', '--layer', 'fc3', '--layer', 'fc6', '--budget', '1x', '--resamples', '2'];
  const printed = command('controller', SIX_LAYERS, ...flags, '--save', saved);
  const page = await open(t);
  assert.equal(await drop(page, [saved]), 'done');
  await assertShows(page, printed);
});

test('NaN and a constant layer are reported', async (t) => {
  const page = await openController(t);
  const files = [npy('fc1.npy', [50, 4], (at, noise) => (at === 13 ? NaN : noise)), npy('fc2.npy', [50, 4], () => 0.1)];
  assert.equal(await drop(page, files), 'error');
  assert.match(await page.locator('.notice.error').textContent(), /fc1 has NaN or infinity in row 3/);
  assert.equal(await press(page, 'Leave those rows out'), 'done');
  assert.equal(await page.locator('.finding').textContent(), 'fc2 is constant. Suggested: hold.');
});

test('a hold that comes from setting positions against examples says so', async (t) => {
  const page = await openController(t);
  const maps = npy('layer_0.npy', [60, 2, 3, 3], (_, noise) => noise);
  const [wide, wider] = [1, 2].map((layer) => npy(`layer_${layer}.npy`, [60, 20 * layer], (_, noise) => noise));
  const hint = page.getByText('Try measuring only the layers whose points are examples');
  await drop(page, [maps, wide, wider]);
  await hint.waitFor();
  await press(page, 'Remove layer_0.npy');
  await page.getByText('Each example is a point').waitFor();
  assert.equal(await hint.count(), 0);
});

test("a regression's targets are left out, where the other views refuse them", async (t) => {
  const files = await folder(t, [
    npy('layer_0.npy', [60, 5], (_, noise) => noise),
    npy('layer_1.npy', [60, 5], (at, noise) => noise / 9 + (Math.floor(at / 5) % 3)),
    npy('labels.npy', [60], (_, noise) => noise),
  ]);
  const paths = ['layer_0', 'layer_1', 'labels'].map((name) => join(files, `${name}.npy`));
  const page = await open(t);
  assert.equal(await drop(page, paths), 'error');
  await showView(page, 'Controller');
  assert.equal(await drop(page, paths), 'done');
  await page.getByText(/The labels are left out: .* look like measurements/).waitFor();
  await assertShows(page, command('controller', ...paths));
  assert.deepEqual(command('controller', ...paths).beta1, command('controller', ...paths.slice(0, 2)).beta1);
});

test('a captured file gets the decision that the live controller logged', async (t) => {
  const fixture = (name) => [join(ROOT, 'tests/fixtures/torch', name)];
  const shown = async (page) => [await numbers(page, 'betti'), await page.locator('.decision dd').allTextContents()];
  const page = await open(t);
  assert.equal(await drop(page, fixture('log.eulerscope')), 'done');
  await page.getByText(/Carried out: widen/).waitFor();
  assert.equal(await page.locator('[data-table=trajectory] tbody tr').count(), 2);
  const logged = await shown(page);

  await drop(page, fixture('capture.npz'));
  await set(page, 'Budget', '5000');
  await set(page, 'Target', '1');
  await page.getByText(/Suggested: widen/).waitFor();
  assert.deepEqual(await shown(page), logged);
});
