// Every view, for those who use a screen reader, a keyboard or a phone.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import axe from 'axe-core';
import { drop, settled, showView } from './harness.js';
import { openLesson } from './lessons.js';
import { file, npy, numbered } from './made.js';
import { open, press } from './suite.js';

const RESULT_TABS = ['Pairs', 'Depth', 'Training', 'Triples', 'Controller'];
const SCREENS = [
  ['dark', { width: 380, height: 760 }],
  ['light', { width: 1360, height: 860 }],
];
const ROWS = 150;
const layer = (name, gap) => npy(`${name}.npy`, [ROWS, 2], (index, noise) => noise + gap * ((index >> 1) % 3));
const NAMES = numbered(ROWS).map((row) => `a class with the long name ${row % 3}`);
const NETWORK = [layer('first', 0.1), layer('second', 0.6), file('labels.csv', ['label', ...NAMES].join('\n'))];

/** Presses Tab around the page, and lists the controls that it missed or gave no outline. */
async function keyboardFaults(page) {
  const controls = await page.evaluateHandle(() => {
    const within = document.querySelector('dialog[open]') ?? document;
    // The arrow keys lead from one tab or cell to the others.
    const all = within.querySelectorAll(':is(a[href], button, input, select, textarea, summary, canvas, .table-scroll):not([role=tab])');
    const waiting = new Set([...all, ...within.querySelectorAll('[aria-selected=true]')]);
    waiting.forEach((control) => (control.checkVisibility() && !control.disabled) || waiting.delete(control));
    const onFocus = ({ target }) => getComputedStyle(target.closest('.button') ?? target).outlineStyle !== 'none' && waiting.delete(target);
    document.addEventListener('focusin', onFocus);
    return waiting;
  });
  const left = () => controls.evaluate((waiting) => [...waiting].map((control) => control.outerHTML.slice(0, 120)));
  // Leaving the page at its end takes a few presses too.
  for (let presses = (await left()).length + 5; presses > 0; presses--) await page.keyboard.press('Tab');
  return left();
}

async function assertAccessible(page, name) {
  for (const [colorScheme, size] of SCREENS) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(size);
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
    const grave = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
    assert.deepEqual(grave.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), [], `${name}, ${colorScheme}`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), size.width, `${name} overflows`);
  }
  assert.deepEqual(await keyboardFaults(page), [], name);
}

async function openAudited(t) {
  const page = await open(t);
  await page.evaluate(axe.source);
  return page;
}

test('the views without data, a lesson, an error and a study are accessible, under tabs that stay put', async (t) => {
  const [page, places] = [await openAudited(t), new Set()];
  for (const fold of await page.locator('summary').all()) await fold.click();
  for (const tab of ['Pairs', 'Depth', 'Models', 'Lab']) {
    await showView(page, tab);
    await assertAccessible(page, tab);
    places.add((await page.getByRole('tab', { name: 'Learn' }).boundingBox()).x);
  }
  assert.equal(places.size, 1);
  await openLesson(page, 'The test');
  await assertAccessible(page, 'a lesson');
  await showView(page, 'Models');
  await press(page, /^24 MLPs/);
  assert.equal(await drop(page, [file('models.csv', 'file,seed\nm1.csv,0\nm1.npz,1')]), 'error');
  await assertAccessible(page, 'a study');
});

test('the views of results and their dialogs are accessible', async (t) => {
  const page = await openAudited(t);
  assert.equal(await drop(page, NETWORK), 'done');
  for (const tab of RESULT_TABS) {
    assert.equal(await showView(page, tab), 'done');
    await assertAccessible(page, tab);
  }
  for (const name of ['Share', 'Save', 'Command line']) {
    const button = page.getByRole('button', { name, exact: true });
    await button.press('Enter');
    await assertAccessible(page, name);
    await page.keyboard.press('Escape');
    assert.ok(await button.evaluate((button) => button === document.activeElement), name);
  }
});

test("the keyboard opens the file chooser, and crosses a figure's values", async (t) => {
  const page = await open(t);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.getByLabel('Choose files').press('Space')]);
  await chooser.setFiles(NETWORK);
  assert.equal(await settled(page), 'done');
  const [figure, readout] = [page.getByRole('img', { name: 'The profile' }), page.locator('.readout')];
  await figure.press('ArrowLeft');
  const last = await readout.textContent();
  await figure.press('Escape');
  await figure.press('ArrowRight');
  assert.match(await readout.textContent(), /^r = 0\n/);
  for (let presses = 0; presses < 10; presses++) await figure.press('Shift+ArrowRight');
  assert.equal(await readout.textContent(), last);
});
