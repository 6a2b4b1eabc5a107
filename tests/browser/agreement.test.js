import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cells, drop, profile } from './harness.js';
import { RESNET, cellsOf, commandTests, open, shownLayer } from './suite.js';

for (const [threads, isolated] of [
  [1, true],
  [2, true],
  [1, false],
]) {
  test(`the page agrees with the command (threads: ${threads}, isolated: ${isolated})`, async (t) => {
    const page = await open(t, { threads, isolated });
    assert.equal(await page.evaluate(() => crossOriginIsolated), isolated);
    assert.equal(await page.getAttribute('[data-threads]', 'data-threads'), String(threads));
    assert.equal(await drop(page, [RESNET]), 'done');

    const tests = commandTests(RESNET, '--layer', await shownLayer(page), '--threads', String(threads));
    assert.equal(tests.length, 45);
    const shown = await cells(page);
    for (const [classes, { verdict, quotient }] of Object.entries(cellsOf(tests))) {
      assert.equal(shown[classes].verdict, verdict, classes);
      assert.ok(Math.abs(shown[classes].quotient - quotient) < 1e-12, classes);
    }
    for (const expected of tests) assert.deepEqual(await profile(page, expected.classes.join()), expected.profile);
  });
}
