import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { cells, drop, profile, settled } from './harness.js';
import { FORMATS, commandTests, fixtures, open, pick, plainUrl, press, shownLayer } from './suite.js';

const expected = commandTests(...fixtures('plain.npy', 'labels.npy')).map(({ profile }) => profile);
const filesIn = (folder) => readdirSync(folder).filter((name) => name.includes('.') && name !== 'README.md');

test('every format gives the profiles of the plain files', async (t) => {
  const page = await open(t);
  for (const name of filesIn(FORMATS)) {
    await t.test(name, async () => {
      await page.goto(plainUrl);
      assert.equal(await drop(page, fixtures(name)), 'done');
      if (!(await page.locator('[data-classes]').count())) {
        assert.equal(await drop(page, fixtures(name.startsWith('labels') ? 'plain.npy' : 'labels.npy')), 'done');
      }
      const profiles = [];
      for (const classes of Object.keys(await cells(page))) profiles.push(await profile(page, classes));
      assert.deepEqual(profiles, expected);
    });
  }
});

const REFUSALS = {
  'claims_terabytes.npy': /cut short/,
  'continuous_labels.npz': /measurements/,
  'empty.npy': /empty/,
  'label_count.npz': /90.*89|89.*90/,
  'lfs_pointer.npz': /Git LFS/,
  'one_class.npz': /two classes/i,
  'truncated.npy': /cut short/,
  'whole_model.pt': /model/,
};

const PARTLY_GOOD = {
  async 'constant_layer.npz'(page) {
    assert.equal(await shownLayer(page), 'good');
    assert.equal(await pick(page, 'Layer', 'dead'), 'done');
    assert.match(await page.innerText('main'), /constant/);
    assert.deepEqual(
      Object.values(await cells(page)).map(({ verdict }) => verdict),
      Array(3).fill('untestable'),
    );
  },
  async 'not_finite.npz'(page) {
    assert.equal(await shownLayer(page), 'good');
    assert.equal(await pick(page, 'Layer', 'broken'), 'error');
    assert.match(await page.getByRole('alert').innerText(), /17.*40/);
    assert.deepEqual(await cells(page), {});
    assert.equal(await press(page, 'Leave those rows out'), 'done');
    assert.equal(await shownLayer(page), 'broken');
    assert.match(await page.innerText('main'), /Left out 2 rows/);
  },
  async 'singleton_class.npz'(page) {
    const shown = Object.entries(await cells(page));
    assert.equal(shown.length, 6);
    for (const [classes, { verdict }] of shown) assert.equal(verdict === 'untestable', classes.includes('7'));
  },
};

test('each bad file is refused with its cause, or analysed as far as it can be', async (t) => {
  const page = await open(t);
  for (const name of filesIn(join(FORMATS, 'bad'))) {
    await t.test(name, async () => {
      await page.goto(plainUrl);
      await drop(page, fixtures(`bad/${name}`));
      assert.equal(await settled(page), name in PARTLY_GOOD ? 'done' : 'error');
      if (name in PARTLY_GOOD) await PARTLY_GOOD[name](page);
      else assert.match(await page.getByRole('alert').innerText(), REFUSALS[name]);
    });
  }
});
