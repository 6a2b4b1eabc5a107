// Drags a class in the lesson on the test. Prints, for each move, the milliseconds from the pointer's event to the end
// of the frame that shows its profile and its test. The arguments are the threads, and the points of a class.
import { launch, openPage, serve } from '../tests/browser/harness.js';
import { gripPlace, openLesson, slide } from '../tests/browser/lessons.js';

const MOVES = 60;

/** Runs in the page. */
function startStopwatch() {
  window.stopwatch = new Promise((resolve) => {
    const lesson = document.querySelector('.lesson');
    let start;
    addEventListener('pointermove', (event) => (start = event.timeStamp), { capture: true, once: true });
    new MutationObserver((_, observer) => {
      if ('busy' in lesson.dataset) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    }).observe(lesson, { attributeFilter: ['data-busy'] });
  });
}

const [threads, points] = process.argv.slice(2).map(Number);
const browser = await launch();
const viewport = { width: 1400, height: 1000 };
const page = await openPage(browser, await serve(), { threads, isolated: threads > 1, viewport });
await openLesson(page, 'The test');
await slide(page, { Points: points, Shuffles: 199 });
const { x, y } = await gripPlace(page, 'A');
await page.mouse.move(x, y);
await page.mouse.down();
const times = [];
for (let move = 1; move <= MOVES; move++) {
  await page.evaluate(startStopwatch);
  await page.mouse.move(x + 2 * move, y);
  times.push(await page.evaluate(() => window.stopwatch));
}
await browser.close();
console.log(JSON.stringify(times));
