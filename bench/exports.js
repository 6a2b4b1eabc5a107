// Times the exports of the Pairs view, from the press of a button to the saved file.
import { save } from '../tests/browser/exports.js';
import { drop, launch, openPage, serve, settled } from '../tests/browser/harness.js';
import { numbered, table } from '../tests/browser/made.js';

const BUTTONS = [...['SVG', 'PNG', 'CSV'].map((format) => `Save as ${format}: Quotient Ê`), 'Report'];

const [browser, url] = [await launch(), await serve()];
for (const count of [10, 100]) {
  const page = await openPage(browser, url);
  await drop(page, [table({ classes: numbered(count), rows: 20, features: 2, gap: 0.02 })]);
  await page.locator('.rail summary', { hasText: 'Classes:' }).click();
  await page.getByRole('button', { name: 'All', exact: true }).click();
  await settled(page);
  const cells = [];
  for (const button of BUTTONS) {
    const start = performance.now();
    const { bytes } = await save(page, button);
    cells.push(`${((performance.now() - start) / 1000).toFixed(2)} s, ${(bytes.length / 1000).toFixed(0)} kB`);
  }
  console.log(`| ${[count, ...cells].join(' | ')} |`);
}
await browser.close();
