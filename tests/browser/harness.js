// Serves dist/ and drives it in Chromium, for the tests and the benchmark.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, resolve } from 'node:path';
import { chromium } from 'playwright-core';
import { findChromium } from './chromium.js';

/** @typedef {import('playwright-core').Page} Page */
/** @typedef {import('playwright-core').BrowserContextOptions} ContextOptions */
/** @typedef {{name: string, mimeType: string, buffer: Buffer}} MadeFile */

export const ROOT = resolve(import.meta.dirname, '../..');
const BASE = '/user/repo/';
const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
};
/** From `rewrite`: the connection breaks, as without a network. */
export const UNPLUGGED = 'unplugged';
/** Only a hang should ever meet this. */
const TIMEOUT_MS = 300_000;

/**
 * Serves dist/ under a sub-path, as a plain static host does: with no isolation headers.
 * @param {object} options
 * @param {(path: string, body: Buffer) => Buffer | string | null} [options.rewrite] may change a file, or withhold it
 * @param {(path: string) => string} [options.alias] serves a file under another path too
 * @param {Record<string, string>} [options.headers]
 * @returns {Promise<string>} the page's address
 */
export async function serve({ rewrite = (_, body) => body, alias = (path) => path, headers } = {}) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, 'http://127.0.0.1').pathname.replace(/\/$/, '/index.html');
    const file =
      path.startsWith(BASE) && (await readFile(join(ROOT, 'dist', alias(path).slice(BASE.length))).catch(() => null));
    const body = file && rewrite(path, file);
    if (body === UNPLUGGED) return request.socket.destroy();
    if (!body) return response.writeHead(404).end();
    response.writeHead(200, { 'Content-Type': TYPES[extname(path)] ?? 'application/octet-stream', ...headers }).end(body);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  server.unref();
  return `http://127.0.0.1:${server.address().port}${BASE}`;
}

export function launch() {
  return chromium.launch({ executablePath: findChromium(), args: ['--disable-quic'] });
}

/**
 * Opens the page in a context of its own, and waits until its worker has started.
 * @param {import('playwright-core').Browser} browser
 * @param {string} url which may be a link
 * @param {{threads?: number, isolated?: boolean, wait?: boolean} & ContextOptions} options
 * @returns {Promise<Page>} close it with `page.context().close()`
 */
export async function openPage(browser, url, { threads = 2, isolated = true, wait = true, ...options } = {}) {
  const context = await browser.newContext({ serviceWorkers: isolated ? 'allow' : 'block', ...options });
  context.setDefaultTimeout(TIMEOUT_MS);
  const page = await context.newPage();
  await page.goto(Object.assign(new URL(url), { search: `threads=${threads}` }).href, { waitUntil: 'commit' });
  if (wait) await page.waitForSelector('[data-threads]');
  return page;
}

/**
 * Hands files to the page, and returns at once.
 * @param {Page} page
 * @param {string[] | MadeFile[]} files
 */
export function give(page, files) {
  return page.locator('input[type=file]').first().setInputFiles(files);
}

/**
 * @param {Page} page
 * @returns {Promise<string>} `data-state`, once the page is at rest
 */
export function settled(page) {
  return page.locator('[data-state]:not([data-state=running])').getAttribute('data-state');
}

/**
 * Hands files to the page, and waits for the work to end.
 * @param {Page} page
 * @param {string[] | MadeFile[]} files
 * @returns {Promise<string>} `data-state`
 */
export async function drop(page, files) {
  await give(page, files);
  return settled(page);
}

/**
 * Drags files or folders from the disk onto the page, and waits for the work to end.
 * @param {Page} page
 * @param {string[]} paths
 */
export async function drag(page, paths) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver'])
    await session.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
  await page.waitForSelector('.dragging');
  await session.send('Input.dispatchDragEvent', { type: 'drop', x: 600, y: 300, data });
  await page.waitForSelector('.app:not(.dragging)');
  return settled(page);
}

/**
 * @param {Page} page
 * @returns {Promise<Record<string, {verdict: string | null, quotient: number | null}>>} the matrix, by `data-classes`
 */
export function cells(page) {
  return page.$$eval('[data-classes]', (all) =>
    Object.fromEntries(
      all.map(({ dataset: { classes, verdict, quotient } }) => [
        classes,
        { verdict: verdict ?? null, quotient: quotient ? Number(quotient) : null },
      ]),
    ),
  );
}

/**
 * Opens a pair's certificate, and reads its profile from the folded table.
 * @param {Page} page
 * @param {string} classes as in `data-classes`
 * @returns {Promise<number[]>}
 */
export async function profile(page, classes) {
  await page.locator(`[data-classes="${classes}"]`).click();
  if (!(await page.locator('.certificate details[open]').count()))
    await page.getByText("The profile's numbers").click();
  await page.waitForSelector('.profile-numbers');
  return (await page.locator('.profile-numbers tbody td:first-of-type').allTextContents()).map(Number);
}

/**
 * Opens a view, and waits for the work that it starts.
 * @param {Page} page
 * @param {string} name of its tab
 * @returns {Promise<string>} `data-state`
 */
export async function showView(page, name) {
  await page.getByRole('tab', { name }).click();
  return settled(page);
}

/**
 * Reads a whole table, with numbers unrounded.
 * @param {Page | import('playwright-core').Locator} within
 * @param {string} name as in `data-table`
 * @returns {Promise<Record<string, Record<string, number | string>>>} by `data-row`, then by heading
 */
export async function numbers(within, name) {
  const table = within.locator(`[data-table="${name}"]`).first();
  await table.waitFor();
  const more = table.getByRole('button', { name: /^Show all/ });
  if (await more.count()) await more.click();
  return table.evaluate((element) => {
    const [, ...headings] = [...element.querySelectorAll('thead th')].map((heading) => heading.textContent);
    const entry = ({ dataset: { value }, textContent: text }, place) => [headings[place], value ? +value : text];
    const cellsOf = (row) => Object.fromEntries([...row.querySelectorAll('td')].map(entry));
    return Object.fromEntries([...element.querySelectorAll('tbody tr')].map((row) => [row.dataset.row, cellsOf(row)]));
  });
}
