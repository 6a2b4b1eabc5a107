import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { cells, drop, profile } from './harness.js';
import { folder, numbered, table } from './made.js';
import { cellsOf, commandTests, open, press } from './suite.js';

test('a matrix whose verdicts come in pieces is whole, lined up and open to the keyboard', async (t) => {
  const classes = numbered(46).map((number) => `class ${number}`);
  const path = join(await folder(t, [table({ classes, rows: 6, features: 1, gap: 0.02 })]), 'table.csv');
  const expected = commandTests(path, '--classes', classes.join());
  const page = await open(t);
  await drop(page, [path]);
  await page.locator('.rail summary', { hasText: 'Classes:' }).click();
  await press(page, /^All$/);
  assert.deepEqual(await cells(page), cellsOf(expected));
  assert.deepEqual(await profile(page, expected.at(-1).classes.join()), expected.at(-1).profile);

  await page.locator('[data-classes="class 1,class 2"]').click();
  for (const key of [...Array(40).fill('ArrowDown'), 'End', 'Enter']) await page.keyboard.press(key);
  assert.equal(await page.innerText('.pair-name'), 'class 41 and class 42');
  for (const marked of ['[aria-selected=true]', '[tabindex="0"]']) {
    const found = await page.$$eval(`.matrix td${marked}`, (all) => all.map(({ dataset }) => dataset.classes));
    assert.deepEqual(found, ['class 41,class 42']);
  }
  const box = (selector) => page.locator(selector).boundingBox();
  const cell = await box(':focus');
  assert.equal(cell.x, (await box('.matrix [scope=col][title="class 41"]')).x);
  assert.equal(cell.y, (await box('.matrix [scope=row][title="class 42"]')).y);

  await press(page, '12 largest');
  assert.equal(await page.locator('.matrix td').count(), 66);
});
