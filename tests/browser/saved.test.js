import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { crc32, inflateRawSync } from 'node:zlib';
import { ROOT, cells, drop, numbers, settled, showView } from './harness.js';
import { file, folder, table } from './made.js';
import { cellsOf, command, commandTests, open, press, type } from './suite.js';

const FIXTURE = join(ROOT, 'tests/fixtures/saved/version_1.eulerscope');
const SOURCES = ['epoch_1.npz', 'epoch_2.npz'].map((name) => join(ROOT, 'tests/fixtures/saved/run', name));

/** The fixture's document and coordinates. */
function unpacked() {
  let bytes = readFileSync(FIXTURE);
  const [json, npy] = [0, 1].map(() => {
    const start = 30 + bytes.readUInt16LE(26) + bytes.readUInt16LE(28);
    const member = bytes.subarray(start, start + bytes.readUInt32LE(18));
    bytes = bytes.subarray(start + member.length);
    return member;
  });
  return { document: JSON.parse(inflateRawSync(json)), npy };
}

/** The fixture after `change`, as a zip archive of stored members. */
function changed(change) {
  const { document, npy } = unpacked();
  const place = document.analysis.sections.findIndex((section) => section.pairs);
  change({ document, npy, pairs: document.analysis.sections[place].pairs, clouds: document.clouds[place][0].clouds });
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const [members, list] = [[], []];
  for (const [name, bytes] of [
    ['eulerscope.json', Buffer.from(JSON.stringify(document))],
    ['coordinates.npy', npy],
  ]) {
    const fields = words(0, 0x210000, crc32(bytes), bytes.length, bytes.length, name.length);
    const shared = Buffer.concat([Buffer.from([20, 0]), fields]);
    const start = words(Buffer.concat(members).length);
    list.push(Buffer.from('PK\x01\x02\x14\0'), shared, Buffer.alloc(10), start, Buffer.from(name));
    members.push(Buffer.from('PK\x03\x04'), shared, Buffer.from(name), bytes);
  }
  const [body, tail] = [members, list].map((parts) => Buffer.concat(parts));
  const end = [Buffer.from('PK\x05\x06'), words(0, 0x20002, tail.length, body.length), Buffer.alloc(2)];
  return file('changed.eulerscope', Buffer.concat([body, tail, ...end]));
}

async function verify(page) {
  await press(page, 'Verify');
  const found = page.locator('.verification');
  return { passed: (await found.getAttribute('data-passed')) === 'true', text: await found.innerText() };
}

async function save(page, root) {
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  assert.match(await page.getByRole('dialog').innerText(), /holds the settings, the results and the projected clouds/);
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save the file')]);
  const path = join(root, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

/** By its title or its place. */
async function goTo(page, title) {
  const banner = page.locator('.saved-banner');
  const fold = banner.locator('details:not([open]) > summary', { hasText: 'sections' });
  if (await fold.count()) await fold.click();
  const links = banner.locator('.saved-sections .link');
  await (typeof title === 'number' ? links.nth(title) : links.filter({ hasText: title })).click();
  return settled(page);
}

const titles = (verification) => verification.sections.map(({ title }) => title);

test('the version-1 result shows every section without its sources, and verifies', async (t) => {
  const page = await open(t);
  assert.equal(await drop(page, [FIXTURE]), 'done');
  const saved = Object.assign({}, ...unpacked().document.analysis.sections);
  assert.deepEqual(await cells(page), cellsOf(saved.pairs.report.tests));
  await page.waitForSelector('[data-table^=sweep]');
  await page.waitForSelector('[data-spread]');

  // Its classes are not those of the pairs, and the tab finds them.
  assert.equal(await showView(page, 'Depth'), 'done');
  assert.equal((await numbers(page, 'changes'))['ant,bee'].p, saved.depth.depth.steps[0].tests[0].p);
  assert.equal(await goTo(page, 'Change from'), 'done');
  assert.equal((await numbers(page, 'changes'))['ant,bee'].Change, saved.compare.comparisons[0].tests[0].difference);
  assert.equal(await goTo(page, 'Spectrum'), 'done');
  await page.waitForSelector('.floors figure');
  assert.equal(Number(await page.getAttribute('[data-p]', 'data-p')), saved.null_floor.floor.p);
  assert.equal(Object.keys(await numbers(page, 'triples')).length, 4);
  for (const title of ['Controller', 'A run of the lab']) {
    assert.equal(await goTo(page, title), 'done');
    await page.waitForSelector('.panel figure');
  }

  const alone = await verify(page);
  assert.ok(alone.passed, alone.text);
  assert.match(alone.text, /18 certificates.*Not checked.*no more than that/s);
  await drop(page, SOURCES);
  const whole = await verify(page);
  assert.ok(whole.passed, whole.text);
  assert.match(whole.text, /follow from the source files/);
});

test('a tampered result fails Verify, which says where', async (t) => {
  const page = await open(t);
  const moved = ({ npy, clouds }) => npy.writeDoubleLE(0.5, 128 + 8 * clouds[0].starts[0]);
  for (const [change, place] of [
    [({ pairs }) => (pairs.report.tests[1].verdict = 'excess'), /tests\[ant, cat\]\.verdict\s+excess\s+separated/],
    [({ pairs }) => (pairs.report.tests[2].quotient = 0.001), /tests\[bee, cat\]\.quotient\s+0\.001/],
    [moved, /tests\[ant, bee\]/],
  ]) {
    assert.equal(await drop(page, [changed(change)]), 'done');
    assert.equal(await page.locator('.verification').count(), 0);
    const { passed, text } = await verify(page);
    assert.equal(passed, false);
    assert.match(text, place);
  }
});

test('a damaged or newer result gets a message, and what was loaded stays', async (t) => {
  const page = await open(t);
  await drop(page, [FIXTURE]);
  for (const [bad, message] of [
    [file('cut.eulerscope', readFileSync(FIXTURE).subarray(0, 9000)), /cut\.eulerscope: .* cut short/],
    [changed(({ document }) => (document.version = 2)), /a newer Eulerscope/],
    [changed(({ pairs }) => pairs.evidence[0].simplices.pop()), /damaged: Pairs in epoch_2\/fc2/],
  ]) {
    assert.equal(await drop(page, [bad]), 'error');
    assert.match(await page.getByRole('alert').innerText(), message);
    assert.match(await page.locator('.saved-banner').innerText(), /version_1\.eulerscope/);
  }
});

test('a mutated result is refused or shown, and never stops the page', async (t) => {
  const page = await open(t);
  let seed = 1;
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const states = new Set();
  for (let trial = 0; trial < Number(process.env.MUTATIONS ?? 20); trial++) {
    const mutate = ({ document }) => {
      const { sections } = document.analysis;
      let [holder, key] = [sections, trial % sections.length];
      while (Object.keys(Object(holder[key])).length && typeof holder[key] === 'object' && below(12)) {
        const keys = Object.keys(holder[key]).filter((name) => name !== 'request');
        [holder, key] = [holder[key], keys[below(keys.length)]];
      }
      if (Array.isArray(holder[key])) holder[key].pop();
      else holder[key] = [0, 0, -1, 5e-324, 1e9, 1e308, null][below(7)];
    };
    const state = await drop(page, [changed(mutate)]);
    states.add(state);
    if (state === 'error') assert.match(await page.getByRole('alert').first().innerText(), /is damaged/);
    else await goTo(page, trial % 10);
  }
  assert.deepEqual([...states].sort(), ['done', 'error']);
});

test('the page saves, adds to what it saved, and the command verifies that', async (t) => {
  const data = table({ classes: ['a', 'b', 'c'] });
  const root = await folder(t, [data]);
  const source = join(root, data.name);
  // Without isolation, each cancel ends the worker that had the results.
  const page = await open(t, { isolated: false });
  assert.ok(await page.getByRole('button', { name: 'Save', exact: true }).isDisabled());
  await drop(page, [source]);
  await type(page, 'Points per class', '30');
  await settled(page);
  const path = await save(page, root);
  assert.equal(path, join(root, 'table.eulerscope'));
  assert.deepEqual(titles(command('verify', path)), ['Pairs in table']);

  const later = await open(t);
  assert.equal(await drop(later, [path]), 'done');
  assert.deepEqual(await cells(later), cellsOf(commandTests(source, '--points', '30')));
  assert.equal(await showView(later, 'Triples'), 'error');
  assert.match(await later.getByRole('alert').innerText(), /does not hold this.*drop table\.csv/);
  await drop(later, [table({ classes: ['a', 'b', 'c'], gap: 0.5 })]);
  assert.match(await later.locator('[data-sources]').innerText(), /does not match for table\.csv/);
  assert.match((await verify(later)).text, /^Failed: table\.csv is not the file/);
  assert.equal(await drop(later, [source]), 'done');
  const both = command('verify', await save(later, root), source);
  assert.deepEqual(titles(both), ['How the files are read', 'Pairs in table', 'Triples in table']);

  assert.equal(await press(later, 'Close the saved result'), 'done');
  assert.equal(await later.locator('.saved-banner').count(), 0);
  await drop(later, [path]);
  assert.match(await later.locator('[data-sources]').innerText(), /fingerprints match/);
});
