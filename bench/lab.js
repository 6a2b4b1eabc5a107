// Trains the lab's plain network in the page, on the threads given, and prints its scores as JSON.
import { launch, numbers, openPage, serve } from '../tests/browser/harness.js';

const [threads, steps] = process.argv.slice(2);
const browser = await launch();
const page = await openPage(browser, await serve(), { threads: Number(threads) });
// The page shows no step's time, so it is taken from the worker's replies.
await page.evaluate(() => {
  const post = Worker.prototype.postMessage;
  const listen = ({ data }) => {
    const run = data[1]?.Lab?.Advanced?.runs[0]?.[1];
    if (run?.scores) window.scores = run.scores;
  };
  Worker.prototype.postMessage = function (message) {
    this.addEventListener('message', listen);
    post.call(this, message);
  };
});
await page.getByRole('tab', { name: 'Lab' }).click();
await page.getByLabel('Follow its decisions').uncheck();
await page.getByLabel('Steps', { exact: true }).fill(steps);
await page.getByRole('button', { name: 'Train one network' }).click();
await numbers(page, 'lab-scores');
console.log(JSON.stringify(await page.evaluate(() => window.scores)));
await browser.close();
