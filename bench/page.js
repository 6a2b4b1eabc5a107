// Times work on the page. Reads a job as JSON from standard input, and prints a cost for each drop and
// its spectrum of each number of classes, then for each press of a button, and for each setting typed anew.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { ROOT, drop, give, launch, openPage, serve, settled, showView } from '../tests/browser/harness.js';

/** Runs in the page: from the next choice of files to the first finished cell, and to the end of the work. */
function startStopwatch() {
  window.stopwatch = new Promise((resolve, reject) => {
    const holder = document.querySelector('[data-state]');
    let start, first;
    const elapsed = () => (performance.now() - start) / 1000;
    addEventListener('change', () => (start = performance.now()), { capture: true, once: true });
    const cells = new MutationObserver((changes) => {
      if (changes.some(({ target }) => target.dataset.quotient)) first ??= elapsed();
    });
    cells.observe(holder, { subtree: true, attributeFilter: ['data-quotient'] });
    new MutationObserver((_, observer) => {
      if (holder.dataset.state === 'running') return;
      for (const watcher of [observer, cells]) watcher.disconnect();
      const hasResults = document.querySelector('[data-verdict], [data-action], [data-table]');
      if (hasResults) resolve({ seconds: elapsed(), first_cell: first });
      else reject(new Error(document.body.innerText));
    }).observe(holder, { attributeFilter: ['data-state'] });
  });
}

/** Runs in the page. The browser reports only tasks of 50 ms or more. */
function watchLongTasks() {
  const lengths = [];
  const note = (tasks) => lengths.push(...tasks.map(({ duration }) => duration / 1000));
  const observer = new PerformanceObserver((list) => note(list.getEntries()));
  observer.observe({ type: 'longtask' });
  window.takeLongestTask = async () => {
    // The last results are drawn in the frames after they arrive.
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    note(observer.takeRecords());
    return Math.max(0, ...lengths.splice(0));
  };
}

/** Runs in the page: from a click until something matches `selector`. */
function timeClick(element, selector) {
  const start = performance.now();
  element.click();
  return new Promise((resolve, reject) => {
    const check = () => {
      const failed = document.querySelector('[data-state=error]');
      if (!failed && !document.querySelector(selector)) return;
      observer.disconnect();
      if (failed) reject(new Error(document.body.innerText));
      else resolve((performance.now() - start) / 1000);
    };
    const observer = new MutationObserver(check);
    // By then the click's work has started.
    setTimeout(() => {
      observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ['data-state'] });
      check();
    });
  });
}

/** The peak resident memory of the tab's process, which holds the workers too. Only Linux tells it. */
async function peakMegabytes(browser) {
  if (process.platform !== 'linux') return 0;
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const tabs = processInfo.filter(({ type }) => type === 'renderer');
  const statuses = await Promise.all(tabs.map(({ id }) => readFile(`/proc/${id}/status`, 'utf8').catch(() => '')));
  return Math.max(...statuses.map((status) => (Number(status.match(/VmHWM:\s*(\d+)/)?.[1] ?? 0) * 1024) / 1e6));
}

const { drops, threads, settings, spectra, spectrumRelabelings, view, presses, retyped } = await json(process.stdin);
const browser = await launch();
const page = await openPage(browser, await serve(), { threads });
// The settings appear once there is data.
await drop(page, [join(ROOT, 'tests/reference/cases/gaussian_pair_2d.csv')]);
await page.getByRole('tab', { name: view }).click();
for (const fold of await page.locator('.rail summary', { hasText: /^(Advanced|Classes:)/ }).all()) await fold.click();

async function set(label, value) {
  const field = page.locator('.rail').getByLabel(label);
  const kind = await field.evaluate((element) => element.type);
  if (kind === 'select-one') await field.selectOption({ label: value });
  else if (kind === 'checkbox') await field.check();
  else await field.fill(value).then(() => field.press('Enter'));
  await settled(page);
}

for (const [label, value] of Object.entries(settings)) await set(label, value);
await page.evaluate(watchLongTasks);

const costs = [];
async function record(times) {
  const longest = await page.evaluate(() => window.takeLongestTask());
  costs.push({ ...times, longest_task: longest, megabytes: await peakMegabytes(browser) });
}

/** Presses a button or a tab, and waits for a download, a selector, or else for the page to rest. */
async function press(name, until) {
  const [button, tab] = ['button', 'tab'].map((role) => page.getByRole(role, { name, exact: true }));
  // Searching a large page by role takes long, and is not the page's own work.
  const target = await button.or(tab).first().elementHandle();
  await page.evaluate(() => window.takeLongestTask());
  if (until !== 'download')
    return record({ seconds: await target.evaluate(timeClick, until || '[data-state]:not([data-state=running])') });
  const start = performance.now();
  const [download] = await Promise.all([page.waitForEvent('download'), target.evaluate((element) => element.click())]);
  await download.path();
  await record({ seconds: (performance.now() - start) / 1000 });
}

async function measureSpectra() {
  await page.getByRole('tab', { name: 'Triples' }).click();
  await page.evaluate(() => document.querySelector('.status button')?.click());
  if (spectrumRelabelings) await page.getByLabel('Its relabelings').selectOption({ label: `${spectrumRelabelings}` });
  for (const classes of spectra) {
    const boxes = await page.getByRole('group', { name: 'Classes of the spectrum' }).getByRole('checkbox').all();
    for (const box of boxes.slice(0, classes)) await box.check();
    await press('Measure the spectrum', `[data-table=spectrum] [data-row="${classes}"]`);
  }
  await showView(page, view);
}

for (const files of drops) {
  await page.evaluate(startStopwatch);
  await give(page, files);
  await record(await page.evaluate(() => window.stopwatch));
  if (spectra.length) await measureSpectra();
}
for (const [name, until] of presses) await press(name, until);
for (const [label, value] of Object.entries(retyped)) {
  const start = performance.now();
  await set(label, value);
  await record({ seconds: (performance.now() - start) / 1000 });
}
await browser.close();
console.log(JSON.stringify(costs));
