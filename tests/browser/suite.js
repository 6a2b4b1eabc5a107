// What the test files share: one browser and server each, and a page that must end without errors.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { after } from 'node:test';
import { ROOT, launch, openPage, serve, settled } from './harness.js';

/** @typedef {import('./harness.js').Page} Page */

export const RESNET = join(ROOT, 'www/samples/resnet18.npz');
export const FORMATS = join(ROOT, 'crates/files/tests/fixtures/formats');

const browser = await launch();
const plainUrl = await serve();
after(() => browser.close());

/** @param {...string} names of files in the formats fixture */
export const fixtures = (...names) => names.map((name) => join(FORMATS, name));

/**
 * Opens the page for one test, which fails on any uncaught error, dialog or request to another origin.
 * @param {import('node:test').TestContext} t
 * @param {{url?: string, crashes?: boolean} & Parameters<typeof openPage>[2]} options
 */
export async function open(t, { url = plainUrl, crashes = false, ...options } = {}) {
  const page = await openPage(browser, url, options);
  const faults = [];
  page.on('pageerror', (error) => crashes || faults.push(String(error)));
  page.on('dialog', (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.context().on('request', (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) faults.push(`request: ${request.url()}`);
  });
  t.after(async () => {
    await page.context().close();
    assert.deepEqual(faults, []);
  });
  return page;
}

/**
 * @param {...string} args of `eulerscope pairs`
 * @returns {{classes: string[], verdict: string, quotient: number | null, profile: number[]}[]} one layer's tests
 */
export function commandTests(...args) {
  const json = execFileSync(join(ROOT, 'target/release/eulerscope'), ['pairs', ...args, '--json'], { maxBuffer: 1e8 });
  return JSON.parse(json).layers[0].tests;
}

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
