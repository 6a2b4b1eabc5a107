import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { deflateSync, inflateSync } from 'node:zlib';
import { ROOT, cells, drop, numbers, settled, showView } from './harness.js';
import { file, table } from './made.js';
import { RESNET, cellsOf, chooseClasses, commandTests, open, pick, plainUrl, press, shownLayer, type } from './suite.js';

// As docs/reference.md defines a link, with Node's own zlib.
const linkTo = (json) => `${plainUrl}#v1.${deflateSync(JSON.stringify(json)).toString('base64url')}`;
const contentsOf = (link) => JSON.parse(inflateSync(Buffer.from(link.split('#v1.')[1], 'base64url')));
const fingerprint = ({ buffer }) => createHash('sha256').update(buffer).digest('hex').slice(0, 16);

const OWN = table({ classes: ['a', 'b', 'c'] });
const SMALL = { settings: { points: 30 }, selection: { classes: ['3', '5', '8'] } };
const SAMPLE = [{ sample: 'resnet18.npz' }];

/** The link of the Share dialog, once it has its fingerprints. */
async function shared(page, part) {
  await page.getByRole('button', { name: 'Share' }).click();
  if (part) await page.getByRole('combobox', { name: 'Show' }).selectOption({ label: part });
  await page.getByText(/It holds/).waitFor();
  await page.getByText('This address leads to your own machine').waitFor();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await page.keyboard.press('Escape');
  return link;
}

async function travel(page, way) {
  await page.evaluate((way) => new Promise((arrived) => (addEventListener('popstate', arrived), history[way]())), way);
  return settled(page);
}

test('the address gives the same numbers and selection in a new browser', async (t) => {
  const page = await open(t);
  await page.getByRole('button', { name: /^ResNet-18/ }).click();
  await chooseClasses(page, ['3', '5', '8']);
  await type(page, 'Points per class', '40');
  await page.getByText('Advanced').click();
  await type(page, 'Seed', '7');
  await pick(page, 'Layer', 'layer2');
  await page.locator('[data-classes="3,8"]').click();
  await press(page, 'Redraw the sample 10 times');
  assert.equal(await shared(page), page.url().replace('?threads=2', ''));
  assert.ok(page.url().split('#')[1].length < 250);

  const other = await open(t, { url: page.url(), threads: 1 });
  await settled(other);
  const flags = ['--layer=layer2', '--classes=3,5,8', '--points=40', '--seed=7'];
  assert.deepEqual(await cells(other), cellsOf(commandTests(RESNET, ...flags)));
  assert.equal(await shownLayer(other), 'layer2');
  assert.equal(await other.innerText('.certificate'), await page.innerText('.certificate'));
  assert.equal(other.url().split('#')[1], page.url().split('#')[1]);
});

test('a link of version 1 gives the numbers that it gave then', async (t) => {
  const [link] = JSON.parse(readFileSync(`${ROOT}/tests/fixtures/link-v1.json`)).links;
  const page = await open(t, { url: `${plainUrl}#${link.fragment}` });
  assert.equal(await settled(page), 'done');
  assert.deepEqual(await cells(page), link.cells);
  assert.equal(await page.innerText('.pair-name'), '3 and 8');
});

test('Back and Forward go through settings, views and data', async (t) => {
  const page = await open(t);
  await drop(page, [OWN]);
  const first = await cells(page);
  await type(page, 'Points per class', '20');
  await settled(page);
  const second = await cells(page);
  assert.notDeepEqual(second, first);
  await showView(page, 'Triples');
  await showView(page, 'Pairs');
  await drop(page, [file('other.csv', table({ classes: ['x', 'y'] }).buffer)]);
  await shared(page);
  const third = await cells(page);
  await drop(page, [file('other.csv', table({ classes: ['x', 'y'], gap: 0.1 }).buffer)]);
  assert.notDeepEqual(await cells(page), third);

  await travel(page, 'back');
  assert.deepEqual(await cells(page), third);
  await travel(page, 'back');
  assert.deepEqual(await cells(page), second);
  await travel(page, 'back');
  assert.equal(await page.getByRole('tab', { selected: true }).innerText(), 'Triples');
  await travel(page, 'back');
  await travel(page, 'back');
  assert.deepEqual(await cells(page), first);
  assert.equal(await travel(page, 'back'), 'empty');
  await travel(page, 'forward');
  await travel(page, 'forward');
  assert.deepEqual(await cells(page), second);
  assert.equal(await page.getByLabel('Points per class').inputValue(), '20');
});

test("a link to a user's files holds only names and fingerprints, asks for them, and checks them", async (t) => {
  const page = await open(t);
  await drop(page, [OWN]);
  await type(page, 'Points per class', '20');
  await settled(page);
  const link = await shared(page);
  const files = [{ own: { name: OWN.name, sha256: fingerprint(OWN) } }];
  assert.deepEqual(contentsOf(link), { files, view: { settings: { points: 20 } } });

  const changed = table({ classes: ['a', 'b', 'c'], gap: 0.1 });
  for (const [given, remark] of [
    [OWN, /The files match/],
    [file('renamed.csv', OWN.buffer), /The files match/],
    [changed, /do not match the link's fingerprints/],
    [file('other.csv', changed.buffer), /Only its settings are used/],
  ]) {
    const other = await open(t, { url: link });
    assert.match(await other.innerText('.awaiting'), new RegExp(OWN.name));
    assert.equal(await drop(other, [given]), 'done');
    await other.getByText(remark).waitFor();
    assert.equal(await other.getByLabel('Points per class').inputValue(), '20');
    assert[given.buffer.equals(OWN.buffer) ? 'deepEqual' : 'notDeepEqual'](await cells(other), await cells(page));
  }

  await showView(page, 'Learn');
  assert.deepEqual(contentsOf(await shared(page)), { view: { tab: 'learn' } });
});

test("a link's files may come one at a time, with the choices on how to read them", async (t) => {
  const parts = [file('x.csv', '0,1\n1,3\n2,2\n3,9\n5,4\n4,4\n'), file('labels.txt', 'a\na\na\nb\nb\nb\n')];
  const files = parts.map((part) => ({ own: { name: part.name, sha256: fingerprint(part) } }));
  const choices = [{ scaling: { array: null, scaling: 'zscore' } }];
  const page = await open(t, { url: linkTo({ files, choices }) });
  await drop(page, [parts[1]]);
  assert.match(await page.innerText('.awaiting'), /labels\.txt\s*✓/);
  assert.equal(await drop(page, [parts[0]]), 'done');
  assert.deepEqual(Object.keys(await cells(page)), ['a,b']);
  assert.deepEqual(contentsOf(page.url()), { files, choices });
});

test('a file on another site is fetched only after the user agrees', async (t) => {
  const requests = [];
  const server = createServer(({ headers }, response) => {
    requests.push(headers);
    response.writeHead(200, { 'Access-Control-Allow-Origin': '*' }).end(OWN.buffer);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  t.after(() => server.close());
  const allowed = `http://127.0.0.1:${server.address().port}`;

  const page = await open(t, { allowed });
  await page.getByText('Open a public file by its address').click();
  await type(page, 'Address', `${allowed}/my%20data.csv`);
  assert.equal(await settled(page), 'done');
  const other = await open(t, { url: await shared(page), allowed });
  await other.getByText('Nothing has been fetched yet').waitFor();
  assert.equal(requests.length, 1);
  assert.equal(await press(other, /^Fetch from 127/), 'done');
  await other.getByText(/The files match/).waitFor();
  assert.deepEqual(await cells(other), await cells(page));
  assert.deepEqual(
    requests.map(({ cookie, referer }) => cookie ?? referer),
    [undefined, undefined],
  );
});

test('a damaged, newer or overreaching link gets a message, and nothing loaded is lost', async (t) => {
  const page = await open(t);
  await drop(page, [OWN]);
  const [before, link] = [await cells(page), await shared(page)];
  for (const [bad, message] of [
    [link.slice(0, -9), /damaged/],
    [link.replace('#v1', '#v2'), /newer Eulerscope/],
    [linkTo({ view: { settings: { points: 1e6 } } }), /from 2 to 2000/],
  ]) {
    await page.evaluate((hash) => (location.hash = hash), new URL(bad).hash);
    await page.getByRole('alert').getByText(message).waitFor();
    assert.deepEqual(await cells(page), before);
  }
  await showView(page, 'Triples');
  await page.evaluate((hash) => (location.hash = hash), new URL(linkTo({ files: [{ own: { name: '<img>' } }] })).hash);
  await page.getByRole('listitem').getByText('<img>').waitFor();
  await press(page, 'Go on without the link');
  assert.deepEqual(await cells(page), before);
});

test('an embedded figure shows alone, also one that has to be asked for', async (t) => {
  const page = await open(t, { url: linkTo({ files: SAMPLE, view: { ...SMALL, tab: 'triples' }, asked: ['spectrum'] }) });
  const floors = await numbers(page, 'spectrum');
  assert.equal(Object.keys(floors).length, 2);
  const title = await page.locator('.floors [data-figure]').last().getAttribute('data-figure');
  const embedded = await open(t, { url: await shared(page, `one figure: ${title}`) });
  await embedded.locator(`[data-figure="${title}"] canvas`).waitFor();
  assert.equal(await embedded.locator('canvas:visible').count(), 1);
  assert.equal(await embedded.locator(':is(.rail, table, [role=tab], h1):visible').count(), 0);
  const whole = await embedded.getByRole('link', { name: 'Open in Eulerscope' }).getAttribute('href');
  assert.equal(whole, await shared(page));
});
