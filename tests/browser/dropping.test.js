import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { cells, drag, drop, give, settled } from './harness.js';
import { file, folder, npy, numbered, table } from './made.js';
import { fixtures, open, pick, press, shownLayer, type } from './suite.js';

const pairs = async (page) => Object.keys(await cells(page));
const NUMBERED_PAIRS = ['0,1', '0,2', '1,2'];
const layer = (name) => npy(name, [90, 4], (index, noise) => noise + Math.floor(index / 120));
const labels = (name) => npy(name, [90], (index) => Math.floor(index / 30));

test('files given right after loading survive the reload that isolates the page', async (t) => {
  const page = await open(t, { wait: false });
  assert.equal(await drop(page, fixtures('plain.npy', 'labels.npy')), 'done');
  assert.equal(await page.evaluate(() => crossOriginIsolated), true);
  assert.deepEqual(await pairs(page), NUMBERED_PAIRS);
});

test('a lone layer shows its scatter and asks for labels, which complete it and can be replaced', async (t) => {
  const page = await open(t);
  assert.equal(await settled(page), 'empty');
  assert.equal(await drop(page, fixtures('plain.npy')), 'done');
  assert.match(await page.innerText('.finding'), /labels/);
  await page.hover('canvas');
  assert.match(await page.innerText('.readout'), /row \d+/);
  await drop(page, fixtures('labels.npy'));
  assert.deepEqual(await pairs(page), NUMBERED_PAIRS);
  await drop(page, fixtures('labels_unicode.npy'));
  assert.deepEqual(await pairs(page), ['cat,dog', 'cat,émeu', 'dog,émeu']);
  assert.deepEqual(await page.locator('.file strong').allTextContents(), ['labels_unicode.npy', 'plain.npy']);
});

test('a second drop need not wait for the first', async (t) => {
  const page = await open(t, { wait: false });
  await give(page, fixtures('labels.npy'));
  assert.equal(await drop(page, fixtures('plain.npy')), 'done');
  assert.deepEqual(await pairs(page), NUMBERED_PAIRS);
});

test('a failed drop names its file and leaves the data usable; a good one replaces it', async (t) => {
  const page = await open(t);
  await drop(page, fixtures('plain.npy', 'labels.npy'));
  const before = await cells(page);
  assert.equal(await drop(page, fixtures('bad/truncated.npy')), 'error');
  assert.match(await page.getByRole('alert').innerText(), /truncated\.npy/);
  assert.deepEqual(await cells(page), before);
  await type(page, 'Relabelings', '99');
  assert.equal(await settled(page), 'done');
  assert.equal(await drop(page, [table({ classes: ['a', 'b'] })]), 'done');
  assert.deepEqual(await pairs(page), ['a,b']);
});

test('rows without labels can be labelled as the page offers', async (t) => {
  const page = await open(t);
  await drop(page, [
    npy('cats.npy', [30, 4], (_, noise) => noise),
    npy('dogs.npy', [30, 4], (_, noise) => noise + 0.8),
  ]);
  assert.equal(await press(page, /file.*class|class.*file/i), 'done');
  assert.deepEqual(await pairs(page), ['cats,dogs']);
});

test('an ambiguous shape is a question, and nothing is analysed before the answer', async (t) => {
  const page = await open(t);
  assert.equal(
    await drop(page, [npy('square.npy', [90, 6, 6], (_, noise) => 9 * noise - 4), labels('labels.npy')]),
    'done',
  );
  assert.deepEqual(await pairs(page), []);
  await page.locator('.question button').first().click();
  assert.equal(await settled(page), 'done');
  assert.deepEqual(await pairs(page), NUMBERED_PAIRS);
});

test('a folder, dragged or picked, becomes layers in natural order', async (t) => {
  // More files than Chromium lists in one batch.
  const layers = numbered(105).map((place) => layer(`run/layer${place}.npy`));
  const run = join(await folder(t, [...layers, labels('run/labels.npy'), file('run/.DS_Store', 'junk')]), 'run');
  const page = await open(t);
  const check = async () => {
    assert.equal(await page.locator('.view-heading option').count(), 105);
    assert.match(await shownLayer(page), /layer104/);
    assert.deepEqual(await pairs(page), NUMBERED_PAIRS);
  };
  assert.equal(await drag(page, [run]), 'done');
  await check();
  await page.reload();
  await page.getByLabel('Open a folder').setInputFiles(run);
  await page.waitForSelector('[data-state=done]');
  await check();
});

test('the automatic pick passes over layers that cannot be analysed, and says so', async (t) => {
  const page = await open(t);
  const broken = npy('layer3.npy', [90, 4], (index, noise) => (index === 21 ? NaN : noise));
  assert.equal(
    await drop(page, [layer('layer1.npy'), npy('layer2.npy', [90, 4], () => 1), broken, labels('labels.npy')]),
    'done',
  );
  assert.equal(await shownLayer(page), 'layer1');
  assert.match(await page.innerText('main'), /“layer3” was passed over.*NaN[^]*“layer2” was passed over.*constant/);
  await press(page, 'Leave those rows out');
  assert.equal(await shownLayer(page), 'layer3');
  assert.equal(await pick(page, 'Layer', 'layer1'), 'done');
  assert.doesNotMatch(await page.innerText('main'), /passed over/);
});

test('hostile names stay text', async (t) => {
  const page = await open(t);
  const classes = ['"><script>alert(1)</script>', '<img src=x onerror=alert(1)>'];
  assert.equal(await drop(page, [{ ...table({ classes }), name: '<img src=y onerror=alert(2)>.csv' }]), 'done');
  await page.getByText(/^Classes:/).click();
  await page.locator('canvas').last().hover();
  assert.deepEqual(await pairs(page), [classes.join()]);
  assert.equal(await page.innerText('.pair-name'), classes.join(' and '));
  assert.match(await page.innerText('.readout'), /alert\(1\)/);
  assert.equal(await page.locator('.app :is(img, script)').count(), 0);
});

for (const sample of ['MNIST pixels', 'ResNet-18']) {
  test(`the sample ${sample} runs in one click`, async (t) => {
    const page = await open(t);
    assert.match(await page.innerText('main'), /LeCun, Cortes and Burges/);
    assert.equal(await press(page, sample), 'done');
    assert.equal(await page.locator('[data-verdict=separated]').count(), 45);
  });
}
