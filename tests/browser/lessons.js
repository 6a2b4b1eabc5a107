// Drives the Learn view, for its tests and its benchmark.

/** @typedef {import('./harness.js').Page} Page */

/**
 * Waits until the open lesson has nothing left to compute.
 * @param {Page} page
 * @returns {Promise<string>} its findings
 */
export async function finding(page) {
  await page.waitForSelector('.lesson:not([data-busy])');
  return (await page.locator('.lesson [role=status]').allTextContents()).join('\n');
}

/**
 * @param {Page} page
 * @param {string} title
 * @returns {Promise<string>} the lesson's findings
 */
export async function openLesson(page, title) {
  await page.getByRole('tab', { name: 'Learn' }).click();
  await page.getByRole('navigation', { name: 'Lessons' }).getByRole('button', { name: title }).click();
  await page.locator('.lesson').getByRole('heading', { name: title }).waitFor();
  return finding(page);
}

/**
 * @param {Page} page
 * @param {Record<string, number>} values by the sliders' labels
 * @returns {Promise<string>} the lesson's findings
 */
export async function slide(page, values) {
  for (const [name, value] of Object.entries(values)) await page.getByRole('slider', { name }).fill(String(value));
  return finding(page);
}

/**
 * @param {Page} page
 * @param {string} name of a class, or `r`
 */
export const grip = (page, name) => page.getByRole('button', { name: `Move ${name},` });

/**
 * @param {Page} page
 * @param {string} name of a class, or `r`
 * @returns {Promise<{x: number, y: number}>} the middle of its grip
 */
export async function gripPlace(page, name) {
  const { x, y, width, height } = await grip(page, name).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}
