import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { save } from './exports.js';
import { ROOT, cells, drag, drop, give, numbers, settled, showView } from './harness.js';
import { file, folder, table } from './made.js';
import { assertRows, cancelOnSightOf, command, open, pick, press, type } from './suite.js';

const SAMPLE = join(ROOT, 'www/samples/sweep');
const MODELS = Array.from({ length: 12 }, (_, model) => model);
const DUMPS = MODELS.map((model) => {
  const made = table({ classes: ['a', 'b', 'c'], rows: 50, gap: (model % 2 ? 0.9 : 0.1) + model / 200 });
  return { ...made, name: `m${model}.csv` };
});
const ROWS = MODELS.map((model) => `m${model}.csv,${['<i>', '=1+1'][model % 2]},${model >> 1},${model % 2}.${model}`);
const TABLE = file('runs.csv', ['file,kind,seed,accuracy', ...ROWS].join('\n'));

const nameOf = ({ factor, levels }) => `${factor}: ${levels.join(' → ')}`;
const count = (layer, verdict) => layer.pairs.filter((pair) => pair.quotient.verdict === verdict).length;

/** The page shows the command's contrasts, and its predictions of one score. */
async function assertShows(page, { contrasts, predictions }, score = 'accuracy') {
  const row = (contrast) => (layer) => [
    `${nameOf(contrast)},${layer.name}`,
    {
      Matches: contrast.matches.length,
      ΔÊ: layer.quotient.difference,
      'Pairs fall': count(layer, 'decreased'),
      'Pairs rise': count(layer, 'increased'),
      ΔS: layer.scale_free.difference,
    },
  ];
  assertRows(await numbers(page, 'contrasts'), contrasts.flatMap((contrast) => contrast.layers.map(row(contrast))));
  const fit = ({ family, with_baselines, r2, spearman }) => [
    with_baselines ? `baselines + ${family}` : family,
    { 'R²': r2, Spearman: spearman },
  ];
  assertRows(await numbers(page, 'predictors'), predictions.find((one) => one.score === score).fits.map(fit));
}

test('the sample gives the numbers of the command, in the view, its link and its exports', async (t) => {
  const [page, expected] = [await open(t), command('study', SAMPLE)];
  await showView(page, 'Models');
  assert.equal(await press(page, /^24 MLPs/), 'done');
  await assertShows(page, expected, 'test_accuracy');

  const [contrast] = expected.contrasts;
  await page.getByRole('img', { name: 'The effect on the quotient' }).press('ArrowRight');
  const ends = contrast.layers[0].quotient.interval.map((end) => end.toFixed(3).replace('-', '−'));
  assert.ok((await page.textContent('.readout')).endsWith(`(${ends.join(' to ')})`));
  await page.locator(`[data-row="${nameOf(contrast)},layer_1"] button`).click();
  await pick(page, 'Score', 'generalization_gap');
  const other = await open(t, { url: page.url(), threads: 1 });
  await assertShows(other, expected, 'generalization_gap');
  const pairs = contrast.layers[0].pairs.map(({ classes, quotient }) => [classes.join(), { p: quotient.p }]);
  assertRows(await numbers(other, 'pair-effects'), pairs);
  assert.deepEqual(Object.keys(await numbers(other, 'matches')), contrast.matches.map(String));

  const html = String((await save(page, 'Report')).bytes);
  for (const words of [await page.locator('.finding').textContent(), 'Predicted against actual', 'study sweep'])
    assert.ok(html.includes(words), words);
  const [download] = await Promise.all([page.waitForEvent('download'), page.locator('[data-table=models] button').last().click()]);
  const lines = String(Buffer.concat(await (await download.createReadStream()).toArray())).trim().split('\n');
  assert.equal(Number(lines[1].split(',').at(-1)), expected.models[0].features.at(-1));
});

test('dumps and their table may come apart, what is unmatched is named, and other data stays', async (t) => {
  const page = await open(t);
  await drop(page, [table({ classes: ['x', 'y'] })]);
  await type(page, 'Points per class', '25');
  await settled(page);
  const before = await cells(page);
  await showView(page, 'Models');
  await drop(page, [...DUMPS.slice(1), { ...DUMPS[0], name: 'stray.csv' }]);
  await page.getByText('Now drop the table of these models').waitFor();
  assert.equal(await drop(page, [TABLE]), 'done');
  for (const words of ['1 row without a file: m0.csv.', '1 file without a row: stray.csv.', 'too few matched models'])
    await page.getByText(words).waitFor();

  await drop(page, [DUMPS[0]]);
  assert.match(await page.locator('.finding').textContent(), /kind: from <i> to =1\+1, Ê in .* falls for 3 of 3 pairs/);
  await page.getByRole('button', { name: 'Command line' }).click();
  const line = await page.getByRole('textbox', { name: 'Command' }).inputValue();
  await page.keyboard.press('Escape');
  const cwd = await folder(t, [TABLE, ...DUMPS]);
  await assertShows(page, JSON.parse(execFileSync('sh', ['-c', `"$0"/${line} --json`, join(ROOT, 'target/release')], { cwd })));

  assert.equal(await drop(page, [file('models.csv', 'file,seed\nm1.csv,0\nm1.npz,1')]), 'error');
  await page.getByText('name one model').waitFor();
  assert.equal(Object.keys(await numbers(page, 'models')).length, 12);
  await pick(page, 'kind', 'ignored');
  await page.getByText('The models differ in no factor').waitFor();
  await showView(page, 'Pairs');
  assert.deepEqual(await cells(page), before);
});

test('a cancelled study resumes, and its link asks for the folder', async (t) => {
  const [page, sweep] = [await open(t), await folder(t, [TABLE, ...DUMPS])];
  await showView(page, 'Models');
  await cancelOnSightOf(page, '.models [role=status]');
  await give(page, [TABLE, ...DUMPS]);
  assert.equal(await press(page, 'Resume'), 'done');
  const expected = command('study', sweep);
  await assertShows(page, expected);

  await page.getByRole('button', { name: 'Share' }).click();
  await page.getByText(/It holds/).waitFor();
  const other = await open(t, { url: page.url(), threads: 1 });
  await other.getByText("files of its author's own").waitFor();
  await drag(other, [sweep]);
  await other.getByText("The files match the link's fingerprints.").waitFor();
  await settled(other);
  await assertShows(other, expected);
});
