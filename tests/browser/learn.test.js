import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cells, numbers, settled, showView } from './harness.js';
import { finding, grip, gripPlace, openLesson, slide } from './lessons.js';
import { open, press, countJobs } from './suite.js';

const WIDE = { viewport: { width: 1400, height: 900 } };

const captured = (text, pattern) => (text.match(pattern) ?? assert.fail(text)).slice(1).map(Number);
const picture = (page, title) => page.locator(`[data-figure="${title}"] canvas`).evaluate((on) => on.toDataURL());
const click = (page, name) => page.getByRole('button', { name }).click();

async function dragTo(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 6 });
  await page.mouse.up();
  return finding(page);
}

function assertNear(place, wanted) {
  assert.ok(Math.hypot(place.x - wanted.x, place.y - wanted.y) < 3, JSON.stringify([place, wanted]));
}

test('the pieces and holes that are drawn add up to the profile, at any radius', async (t) => {
  const page = await open(t, WIDE);
  await openLesson(page, 'Growing balls');
  assert.match(await slide(page, { Radius: 0 }), /do not meet, so Δχ = 0/);
  await dragTo(page, await gripPlace(page, 'A'), await gripPlace(page, 'B'));
  await slide(page, { Points: 150, Spread: 1.2 });
  const [pictures, allHoles] = [new Set(), []];
  for (const radius of [0.08, 0.15, 0.25, 0.35, 0.5, 1]) {
    const text = await slide(page, { Radius: radius });
    const [pieces, holes, chi] = captured(text.replace(/−(?=\d)/, '-'), /has (\d+) .* and (\d+) .* = (-?\d+)\./);
    assert.equal(pieces - holes, chi, text);
    allHoles.push(holes);
    pictures.add(await picture(page, 'The balls')).add(await picture(page, 'The profile'));
  }
  assert.equal(pictures.size, 12);
  assert.ok(Math.max(...allHoles) > 1);
});

test('a class follows the mouse, a finger and the keys, and the point on the profile sets the radius', async (t) => {
  const page = await open(t, { ...WIDE, hasTouch: true });
  await openLesson(page, 'Growing balls');
  const [{ x, y }, other] = [await gripPlace(page, 'A'), await gripPlace(page, 'B')];
  await dragTo(page, { x: x - 30, y }, { x: x - 60, y: y + 40 });
  assertNear(await gripPlace(page, 'A'), { x: x - 30, y: y + 40 });

  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', { x: x - 30, y: y + 40 });
  await touch('touchMove', { x, y });
  await touch('touchEnd');
  for (const key of ['ArrowUp', 'ArrowUp', 'ArrowLeft']) await grip(page, 'A').press(key);
  await finding(page);
  assertNear(await gripPlace(page, 'A'), { x: x - 8, y: y - 16 });
  assertNear(await gripPlace(page, 'B'), other);

  const point = await gripPlace(page, 'r');
  const [radius] = captured(await dragTo(page, point, { x: point.x + 100, y: point.y }), /r = ([\d.]+)/);
  assert.ok(radius > 0.3 && Math.abs((await gripPlace(page, 'r')).x - point.x - 100) < 5);
});

test('the shuffles lead up to a certificate, which is lost when the classes meet', async (t) => {
  const page = await open(t, WIDE);
  assert.match(await openLesson(page, 'The test'), /^0 of 199 shuffles.* = 0\.005\..*“separated”/);
  const last = await picture(page, 'The last shuffle');
  assert.match(await slide(page, { Shuffles: 9 }), /^0 of 9 shuffles.* = 0\.100\..*“not certified”.*takes 19 shuffles/);
  assert.notEqual(await picture(page, 'The last shuffle'), last);
  await slide(page, { Shuffles: 194 });
  await click(page, 'Watch the shuffles');
  await page.getByText(/^0 of 199 shuffles/).waitFor();
  assert.equal(await picture(page, 'The last shuffle'), last);

  const text = await dragTo(page, await gripPlace(page, 'A'), await gripPlace(page, 'B'));
  const [asLow, p, quotient] = captured(text, /^(\d+) of.* = (\d\.\d+)\. The quotient.* = (\d\.\d+)\..*“not certified”/);
  assert.ok(p === (1 + asLow) / 200 && quotient > 0.8, text);
});

test('the guard withholds the certificate from thin rings only, also without isolation', async (t) => {
  const page = await open(t, { ...WIDE, isolated: false });
  assert.match(await openLesson(page, 'The blind spot'), /1 piece and 1 hole.* = 0\..*withholds.*p↓ = 0\.005/);
  assert.match(await slide(page, { Spread: 0.5 }), /guard stays quiet.*“separated”/);
});

test('the raw mass follows the scale, and the quotient does not', async (t) => {
  const page = await open(t, WIDE);
  await openLesson(page, 'The scale trap');
  const pattern = /mass is ([\d.]+), against ([\d.]+) at scale 1\..* is ([\d.]+), against (\d\.\d+)/;
  const [mass, plainMass, quotient, plainQuotient] = captured(await slide(page, { Scale: 3.5 }), pattern);
  assert.ok(Math.abs(mass / plainMass - 3.5) < 0.04);
  assert.equal(quotient, plainQuotient);
});

test('a triple stands against its floor, and a link repeats the search', async (t) => {
  const page = await open(t, WIDE);
  assert.match(await openLesson(page, 'Three classes'), /dominated\. Of 100 draws without structure/);
  const { 'A,B,C': triple, ...pairs } = await numbers(page, 'toy');
  assert.equal(triple.Ratio, triple.Ê / Math.max(...Object.values(pairs).map((pair) => pair.Ê)));
  const before = page.url();
  await page.getByRole('button', { name: 'Run the search' }).evaluate(async (button) => {
    button.click();
    while (!/After [1-9]/.test(document.body.textContent)) await new Promise((next) => setTimeout(next));
    button.click();
  });
  const found = await finding(page);
  assert.match(found, /After [1-9]0 steps the best ratio is.*On \d+ fresh draws/);
  await page.waitForTimeout(600);
  assert.notEqual(page.url(), before);
  const fresh = await open(t, WIDE);
  await fresh.goto(page.url());
  assert.equal(await finding(fresh), found);
});

test('null runs give flat p-values, and can be paused or left', async (t) => {
  const page = await open(t, WIDE);
  const [alarms] = captured(await openLesson(page, 'Calibration'), /^(\d+) of 500 runs.*false alarms/);
  assert.ok(alarms >= 11 && alarms <= 42);
  assert.equal((await numbers(page, 'calibration'))['0.05']['p↓'], alarms / 500);
  assert.match(await slide(page, { Runs: 100, Gap: 3 }), /^100 of 100 runs.*true findings/);

  await page.getByRole('slider', { name: 'Runs' }).fill('2000');
  await click(page, 'Pause');
  assert.doesNotMatch(await finding(page), /2,000/);
  await click(page, 'Resume');
  await showView(page, 'Pairs');
  const jobs = await countJobs(page);
  await page.waitForTimeout(400);
  assert.equal(await jobs(), 0);
});

test('training simplifies the rings, and COM is where the drops balance', async (t) => {
  const page = await open(t, WIDE);
  const pattern = /has (\d+) pieces? and (\d+) loop.* gets ([\d.]+)%.*COM is (\d\.\d+)/;
  const [, loops, accuracy, com] = captured(await openLesson(page, 'Through a network'), pattern);
  assert.ok(loops > 0 && accuracy > 95);
  const rows = await numbers(page, 'betti');
  const drops = [1, 2, 3, 4].map((layer) => rows[layer].Δ);
  const balance = drops.reduce((sum, drop, place) => sum + drop * (place + 1), 0) / drops.reduce((a, b) => a + b);
  assert.ok(Math.abs(balance - com) < 0.006);
  assert.ok(captured(await slide(page, { Layer: 4 }), pattern)[1] < loops);
  assert.ok(captured(await slide(page, { Steps: 0 }), pattern)[2] < 80);
});

test('the sandbox gives Pairs and Triples its own numbers', async (t) => {
  const page = await open(t, WIDE);
  await openLesson(page, 'Sandbox');
  await page.getByRole('combobox', { name: 'Shape' }).selectOption({ label: 'Moons' });
  await slide(page, { Points: 20, Classes: 4, Dimensions: 6, Spread: 0.8 });
  const quotients = (rows, size, key = 'Ê') =>
    Object.entries(rows).flatMap(([set, row]) => (set.split(',').length === size ? `${set}: ${row[key]}` : [])).sort();
  const own = await numbers(page, 'toy');
  assert.equal(Object.keys(own).length, 10);
  const profile = await picture(page, 'The profile');
  await click(page, 'B, C and D');
  assert.notEqual(await picture(page, 'The profile'), profile);

  await press(page, 'Open in Pairs');
  assert.deepEqual(quotients(await cells(page), 2, 'quotient'), quotients(own, 2));
  await openLesson(page, 'Sandbox');
  await click(page, 'Open in Triples');
  await settled(page);
  assert.deepEqual(quotients(await numbers(page, 'triples'), 3), quotients(own, 3));
});
