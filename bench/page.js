// Times drops on the page. Reads a job as JSON from standard input, and prints a cost for each drop,
// then for the spectrum of each number of classes.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { ROOT, drop, give, launch, openPage, serve, settled } from '../tests/browser/harness.js';

/** Runs in the page: from the next choice of files to the end of the work. */
function startStopwatch() {
  window.stopwatch = new Promise((resolve, reject) => {
    const holder = document.querySelector('[data-state]');
    let start;
    addEventListener('change', () => (start = performance.now()), { capture: true, once: true });
    new MutationObserver((_, observer) => {
      if (holder.dataset.state === 'running') return;
      observer.disconnect();
      if (document.querySelector('[data-verdict], [data-action]')) resolve((performance.now() - start) / 1000);
      else reject(new Error(document.body.innerText));
    }).observe(holder, { attributeFilter: ['data-state'] });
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

const { drops, threads, settings, spectra, view } = await json(process.stdin);
const browser = await launch();
const page = await openPage(browser, await serve(), { threads });
// The settings appear once there is data.
await drop(page, [join(ROOT, 'tests/reference/cases/gaussian_pair_2d.csv')]);
await page.getByRole('tab', { name: view }).click();
await page.getByText('Advanced').click();
for (const [label, value] of Object.entries(settings)) {
  const field = page.locator('.rail').getByLabel(label);
  if (await field.evaluate((element) => element.tagName === 'SELECT')) await field.selectOption({ label: value });
  else await field.fill(value).then(() => field.press('Enter'));
  await settled(page);
}
const costs = [];
for (const files of drops) {
  await page.evaluate(startStopwatch);
  await give(page, files);
  costs.push({ seconds: await page.evaluate(() => window.stopwatch), megabytes: await peakMegabytes(browser) });
}
if (spectra.length) {
  await page.getByRole('tab', { name: 'Triples' }).click();
  await page.getByRole('button', { name: 'Cancel' }).click();
}
for (const classes of spectra) {
  const boxes = await page.getByRole('group', { name: 'Classes of the spectrum' }).getByRole('checkbox').all();
  for (const box of boxes.slice(0, classes)) await box.check();
  const start = performance.now();
  await page.getByRole('button', { name: 'Measure the spectrum' }).click();
  await page.waitForSelector(`[data-table=spectrum] [data-row="${classes}"]`, { timeout: 1_800_000 });
  costs.push({ seconds: (performance.now() - start) / 1000, megabytes: await peakMegabytes(browser) });
}
await browser.close();
console.log(JSON.stringify(costs));
