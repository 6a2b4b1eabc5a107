// What the tests of the exports share.
import { readFile } from 'node:fs/promises';

/** Names that markup, a spreadsheet or a shell would take for something else. */
export const AWKWARD = ['</text><b>&', '=1+1', "-it's, $HOME", 'é\x1b猫'];

/**
 * Presses a button, and returns the file that it hands over.
 * @param {import('./harness.js').Page} page
 * @param {string} button its whole name
 */
export async function save(page, button) {
  const pressed = page.getByRole('button', { name: button, exact: true }).first().click();
  const [download] = await Promise.all([page.waitForEvent('download'), pressed]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}
