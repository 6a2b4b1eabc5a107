// Trains the lab's plain network in the page, on the threads given, and saves the result, which holds its times.
import { writeFile } from 'node:fs/promises';
import { save } from '../tests/browser/exports.js';
import { launch, numbers, openPage, serve } from '../tests/browser/harness.js';

const [threads, steps, path] = process.argv.slice(2);
const browser = await launch();
const page = await openPage(browser, await serve(), { threads: Number(threads) });
await page.getByRole('tab', { name: 'Lab' }).click();
await page.getByLabel('Follow its decisions').uncheck();
await page.getByLabel('Steps', { exact: true }).fill(steps);
await page.getByRole('button', { name: 'Train one network' }).click();
await numbers(page, 'lab-scores');
await page.getByRole('button', { name: 'Save', exact: true }).click();
await writeFile(path, (await save(page, 'Save the file')).bytes);
await browser.close();
