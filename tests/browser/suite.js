// What the test files share: one browser and server each, and a page that must end without errors.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { after } from 'node:test';
import { ROOT, give, launch, openPage, serve, settled, showView } from './harness.js';

/** @typedef {import('./harness.js').Page} Page */

export const RESNET = join(ROOT, 'www/samples/resnet18.npz');
export const FORMATS = join(ROOT, 'crates/files/tests/fixtures/formats');

const browser = await launch();
export const plainUrl = await serve();
after(() => browser.close());

/** @param {...string} names of files in the formats fixture */
export const fixtures = (...names) => names.map((name) => join(FORMATS, name));

/**
 * Opens the page for one test, which fails on any uncaught error, dialog, breach of its policy or request to another origin.
 * @param {import('node:test').TestContext} t
 * @param {{url?: string, crashes?: boolean, allowed?: string} & Parameters<typeof openPage>[2]} options `allowed`
 *   is one more origin
 */
export async function open(t, { url = plainUrl, crashes = false, allowed, ...options } = {}) {
  const page = await openPage(browser, url, options);
  const faults = [];
  page.on('pageerror', (error) => crashes || faults.push(String(error)));
  page.on('dialog', (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.context().on('request', (request) => {
    const { origin, protocol } = new URL(request.url());
    if (protocol !== 'data:' && ![new URL(url).origin, allowed].includes(origin)) faults.push(`request: ${request.url()}`);
  });
  page.on('console', (message) => {
    if (!crashes && /Content Security Policy/.test(message.text())) faults.push(message.text());
  });
  t.after(async () => {
    await page.context().close();
    assert.deepEqual(faults, []);
  });
  return page;
}

/**
 * @param {...string} args of `eulerscope`
 * @returns {any} its JSON
 */
export const command = (...args) =>
  JSON.parse(execFileSync(join(ROOT, 'target/release/eulerscope'), [...args, '--json'], { maxBuffer: 1e8 }));

/**
 * @param {...string} args of `eulerscope pairs`
 * @returns {{classes: string[], verdict: string, quotient: number | null, profile: number[]}[]} one layer's tests
 */
export const commandTests = (...args) => command('pairs', ...args).layers[0].tests;

/**
 * Asserts that a table has just these rows, with these cells among theirs. Null stands for a dash.
 * @param {Awaited<ReturnType<typeof import('./harness.js').numbers>>} shown
 * @param {[string, Record<string, number | string | RegExp | null>][]} expected
 */
export function assertRows(shown, expected) {
  assert.ok(expected.length > 0);
  assert.deepEqual(Object.keys(shown).sort(), expected.map(([row]) => row).sort());
  for (const [row, cells] of expected) {
    for (const [heading, value] of Object.entries(cells)) {
      const cell = shown[row][heading];
      const place = `${row}, ${heading}: ${cell} for ${value}`;
      if (typeof value === 'number') assert.ok(Math.abs(cell - value) <= 1e-9 * Math.max(1, Math.abs(value)), place);
      else if (value instanceof RegExp) assert.match(cell, value, place);
      else assert.equal(cell, value ?? '–', place);
    }
  }
}

/**
 * Counts the jobs that the page sends to a worker from now on.
 * @param {Page} page
 * @returns {Promise<() => Promise<number>>}
 */
export async function countJobs(page) {
  const sent = await page.evaluateHandle(() => {
    const [sent, post] = [{ jobs: 0 }, Worker.prototype.postMessage];
    Worker.prototype.postMessage = function (message) {
      sent.jobs++;
      post.call(this, message);
    };
    return sent;
  });
  return async () => (await sent.jsonValue()).jobs;
}

/**
 * Makes the worker's next reply throw “sabotage” through the middle of the engine, which crashes it.
 * @param {Page} page
 */
export const sabotage = (page) =>
  page
    .workers()
    .find((worker) => worker.url().includes('/worker.js'))
    .evaluate(() => {
      self.postMessage = () => {
        throw new Error('sabotage');
      };
    });

/**
 * Presses Cancel from within the page once `selector` matches, so that a fast machine cannot finish first.
 * @param {Page} page
 * @param {string} selector
 */
export const cancelOnSightOf = (page, selector) =>
  page.evaluate((selector) => {
    new MutationObserver((_, observer) => {
      const cancel = document.querySelector('.status button');
      if (!cancel || !document.querySelector(selector)) return;
      observer.disconnect();
      cancel.click();
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
  }, selector);

/**
 * The matrix that the page should show for the command's tests.
 * @param {ReturnType<typeof commandTests>} tests
 */
export const cellsOf = (tests) =>
  Object.fromEntries(tests.map(({ classes, verdict, quotient }) => [classes.join(), { verdict, quotient }]));

/**
 * Presses the button of this name, and returns `data-state` once the work has ended.
 * @param {Page} page
 * @param {string | RegExp} name
 */
export async function press(page, name) {
  await page.getByRole('button', { name }).first().click();
  return settled(page);
}

/**
 * Types a setting, without waiting for the work that it starts.
 * @param {Page} page
 * @param {string} label
 * @param {string} text
 */
export async function type(page, label, text) {
  await page.getByLabel(label).fill(text);
  await page.getByLabel(label).press('Enter');
}

/**
 * Picks from a drop-down list, and returns `data-state` once the work has ended.
 * @param {Page} page
 * @param {string} list
 * @param {string} label
 */
export async function pick(page, list, label) {
  await page.getByRole('combobox', { name: list, exact: true }).selectOption({ label });
  return settled(page);
}

/**
 * The name of the layer that the page shows.
 * @param {Page} page
 */
export const shownLayer = (page) => page.getByRole('combobox', { name: 'Layer', exact: true }).inputValue();

/**
 * Chooses classes in the rail, and returns `data-state` once the work has ended.
 * @param {Page} page
 * @param {string[]} classes
 */
export async function chooseClasses(page, classes) {
  const rail = page.locator('.rail');
  await rail.locator('summary', { hasText: 'Classes:' }).click();
  await rail.getByRole('button', { name: 'None' }).click();
  for (const name of classes) await rail.getByRole('checkbox', { name, exact: true }).check();
  return settled(page);
}

/**
 * Drops files into a view and narrows them to a few classes, without waiting for the work on all.
 * @param {Page} page
 * @param {string} view
 * @param {string[]} files
 * @param {string[]} classes
 */
export async function dropFew(page, view, files, classes) {
  await showView(page, view);
  await give(page, files);
  return chooseClasses(page, classes);
}
