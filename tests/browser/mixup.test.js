import assert from 'node:assert/strict';
import { test } from 'node:test';
import { save } from './exports.js';
import { drop, numbers, settled } from './harness.js';
import { file } from './made.js';
import { RESNET, assertRows, command, dropFew, open, press } from './suite.js';

const rowsOf = ({ classes, total, share_mean: mean, share_sum: sum }) =>
  [0, 1].flatMap((degree) =>
    classes.map((name, side) => {
      const of = (field) => field[`degree${degree}`][side];
      return [`${name},${degree}`, { Total: of(total), 'Mean share': of(mean), 'Sum of shares': of(sum) }];
    }),
  );

async function saved(page) {
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  return file('result.eulerscope', (await save(page, 'Save the file')).bytes);
}

test('the mixup barcode agrees with the command, is exported, and returns from a saved result', async (t) => {
  const ofPair = (pair) => command('mixup', RESNET, '--layer', 'layer4', '--classes', pair).layers[0].tests[0];
  const [page, expected] = [await open(t), ofPair('4,9')];
  await dropFew(page, 'Pairs', [RESNET], ['4', '7', '9']);
  await page.click('[data-classes="4,9"]');
  await press(page, 'Draw the mixup barcode');
  assertRows(await numbers(page, 'mixup'), rowsOf(expected));

  assert.match(String((await save(page, 'Save as SVG: Mixup of the loops of 9')).bytes), /lost to 4/);
  await page.getByText('The bars as numbers').click();
  const lines = String((await save(page, 'Save as CSV: Mixup bars')).bytes).trim().split('\n').slice(1);
  assert.deepEqual(
    lines.map((line) => line.split(',').slice(2).map(Number)),
    [...expected.bars.degree0, ...expected.bars.degree1].flat(),
  );

  const reader = await open(t);
  await drop(reader, [await saved(page)]);
  assertRows(await numbers(reader, 'mixup'), rowsOf(expected));
  // This one was never drawn, and follows from the saved clouds.
  await reader.click('[data-classes="7,9"]');
  await settled(reader);
  await press(reader, 'Draw the mixup barcode');
  assertRows(await numbers(reader, 'mixup'), rowsOf(ofPair('7,9')));
  await press(reader, 'Verify');
  assert.equal(await reader.getAttribute('.verification', 'data-passed'), 'true');
});
