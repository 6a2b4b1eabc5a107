import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { crc32 } from 'node:zlib';
import { AWKWARD, save } from './exports.js';
import { cells, drop } from './harness.js';
import { folder, npy, table } from './made.js';
import { commandTests, open } from './suite.js';

/** The rows of a CSV file, by heading. */
async function saveCsv(page, title) {
  const text = (await save(page, `Save as CSV: ${title}`)).bytes.toString();
  assert.equal(text[0], '\ufeff');
  const field = ([, quoted, plain]) => quoted?.replaceAll('""', '"') ?? Number(plain);
  const fields = (line) => [...line.matchAll(/"((?:[^"]|"")*)"|([^,]+)/g)].map(field);
  const [headings, ...rows] = text.slice(1).trimEnd().split('\n').map(fields);
  return rows.map((row) => Object.fromEntries(row.map((value, place) => [headings[place], value])));
}

/** Parses an SVG file as XML, and measures its texts as the browser sets them. */
const layOut = (page, svg) =>
  page.evaluate((svg) => {
    const root = document.body.appendChild(new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement);
    const box = (element) => element.getBoundingClientRect().toJSON();
    const texts = [...root.querySelectorAll('text')].map((text) => ({ text: text.textContent, ...box(text) }));
    const found = { texts, frame: box(root), tags: [...root.querySelectorAll('*')].map(({ tagName }) => tagName) };
    root.remove();
    return found;
  }, svg);

/** The colour of each pixel of a PNG file that has it, counted. */
const coloursOf = (page, bytes) =>
  page.evaluate(async (base64) => {
    const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
    context.drawImage(bitmap, 0, 0);
    const [{ data }, counts] = [context.getImageData(0, 0, bitmap.width, bitmap.height), {}];
    for (let at = 0; at < data.length; at += 28) {
      const colour = `rgb(${data.subarray(at, at + 3).join(', ')})`;
      counts[colour] = (counts[colour] ?? 0) + 1;
    }
    return counts;
  }, bytes.toString('base64'));

test('every figure saves as SVG whose names stay text, within the frame and clear of each other', async (t) => {
  const page = await open(t);
  await drop(page, [table({ classes: AWKWARD, gap: 0.3 })]);
  const titles = await page.$$eval('[data-figure]', (all) => all.map(({ dataset }) => dataset.figure));
  assert.equal(titles.length, 4);
  for (const title of titles) {
    const { texts, frame, tags } = await layOut(page, (await save(page, `Save as SVG: ${title}`)).bytes.toString());
    assert.ok(texts.length > 5 && !tags.includes('parsererror') && !tags.includes('b'), title);
    for (const [place, one] of texts.entries()) {
      assert.ok(one.left >= frame.left - 1 && one.right <= frame.right + 1, `${title}: ${one.text} is cut`);
      const covers = (other) => one.left < other.right && other.left < one.right && Math.abs(one.y - other.y) < 6;
      assert.equal(texts.slice(0, place).find(covers), undefined, `${title}: ${one.text}`);
    }
    if (title !== 'Quotient Ê') continue;
    const written = texts.map(({ text }) => text);
    const onScreen = (await page.locator('[data-classes]').allTextContents()).flatMap((cell) => cell.split('\n'));
    assert.deepEqual(written.slice(0, onScreen.length), onScreen);
    for (const name of AWKWARD) assert.ok(written.includes(name.replace('\x1b', '\ufffd')), name);
  }
});

test("a PNG has 300 dots an inch and the matrix's colours, on white though the screen is dark", async (t) => {
  const page = await open(t, { colorScheme: 'dark' });
  await drop(page, [table({ classes: ['a', 'b', 'c'], gap: 0.3 })]);
  await page.click('[data-classes="a,c"]');
  const { name, bytes } = await save(page, 'Save as PNG: The profile');
  assert.match(name, /-a-and-c-the-profile\.png$/);
  assert.deepEqual([bytes.readUInt32BE(16), bytes.readUInt32BE(20)], [4.5 * 300, 3 * 300]);
  const chunk = bytes.subarray(bytes.indexOf('pHYs'));
  assert.equal(chunk.readUInt32BE(4), Math.round(300 / 0.0254));
  assert.equal(chunk.readUInt32BE(13), crc32(chunk.subarray(0, 13)));
  const [[commonest]] = Object.entries(await coloursOf(page, bytes)).sort((a, b) => b[1] - a[1]);
  assert.equal(commonest, 'rgb(255, 255, 255)');

  const colours = await coloursOf(page, (await save(page, 'Save as PNG: Quotient Ê')).bytes);
  const fills = await page.$$eval('[data-classes]', (all) => all.map(({ style }) => style.backgroundColor));
  for (const fill of fills) assert.ok(colours[fill] > 1000, fill);
});

test("the CSV files hold the command's numbers, unrounded", async (t) => {
  const [page, file] = [await open(t), table({ classes: ['-a', '=b', 'é'], gap: 0.3 })];
  await drop(page, [file]);
  const tests = commandTests(join(await folder(t, [file]), file.name));
  const inert = (name) => name.replace(/^[-=]/, "'$&");
  assert.deepEqual(
    (await saveCsv(page, 'Quotient Ê')).map((row) => [row['Class A'], row['Class B'], row['Ê'], row['p↓'], row.Mass]),
    tests.map(({ classes, quotient, p_down, mass }) => [...classes.map(inert), quotient, p_down, mass]),
  );
  const [first] = tests;
  await page.click(`[data-classes="${first.classes}"]`);
  await page.getByText("The profile's numbers").click();
  const profile = await saveCsv(page, "The profile's numbers");
  assert.deepEqual(profile.map((row) => row['Observed Δχ']), first.profile);
  assert.equal((await saveCsv(page, 'The profile')).find(({ Term }) => Term === 'Mass T').Value, first.mass);
  const closest = await saveCsv(page, 'The pairs that overlap most');
  assert.equal(closest[0]['Ê'], Math.max(...Object.values(await cells(page)).map(({ quotient }) => quotient)));
  const classes = (await saveCsv(page, 'The clouds, as coordinates')).map((row) => [row.Row < 40, row.Class]);
  assert.deepEqual(classes, first.classes.flatMap((name, side) => Array(40).fill([side === 0, inert(name)])));
});

test("a scatter's coordinates keep the distances of points in a plane", async (t) => {
  const [page, points] = [await open(t), [0, 0, 3, 0, 0, 4, 1, 1]];
  await drop(page, [npy('plane.npy', [4, 2], (index) => points[index])]);
  const rows = (await saveCsv(page, 'The layer, as coordinates')).sort((a, b) => a.Row - b.Row);
  const distance = Math.hypot(...[1, 2].map((axis) => rows[1][`Principal axis ${axis}`] - rows[2][`Principal axis ${axis}`]));
  assert.ok(Math.abs(distance - 5) < 1e-9);
});
