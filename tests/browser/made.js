// Files made for a test, from a fixed stream of numbers.
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** @typedef {import('./harness.js').MadeFile} MadeFile */

/** @returns {() => number} Park and Miller's generator, from 0 to 1 */
function stream() {
  let state = 12345;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** @type {(name: string, contents: string | Buffer) => MadeFile} */
export const file = (name, contents) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(contents) });

/**
 * @param {string} name
 * @param {number[]} shape
 * @param {(index: number, noise: number) => number} value
 */
export function npy(name, shape, value) {
  const noise = stream();
  const values = Float64Array.from({ length: shape.reduce((a, b) => a * b) }, (_, index) => value(index, noise()));
  const header = `{'descr': '<f8', 'fortran_order': False, 'shape': (${shape.join(', ')},), }`.padEnd(117) + '\n';
  return file(
    name,
    Buffer.concat([Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header}`, 'latin1'), Buffer.from(values.buffer)]),
  );
}

/**
 * A table of cubes of noise, one for each class, set `gap` apart along the first feature.
 * @param {{classes: string[], rows?: number, features?: number, gap?: number | ((place: number) => number)}} options
 */
export function table({ classes, rows = 40, features = 3, gap = 0.7 }) {
  const noise = stream();
  const columns = Array.from({ length: features }, (_, feature) => feature);
  const lines = classes.flatMap((name, place) =>
    Array.from({ length: rows }, () => {
      const shift = typeof gap === 'number' ? gap * place : gap(place);
      return [...columns.map((feature) => noise() + (feature ? 0 : shift)), `"${name.replaceAll('"', '""')}"`].join();
    }),
  );
  return file('table.csv', [[...columns.map((feature) => `f${feature}`), 'label'].join(), ...lines].join('\n'));
}

/** @param {number} count */
export const numbered = (count) => Array.from({ length: count }, (_, index) => String(index));

/**
 * Writes files, whose names may be paths, into a folder that lasts as long as the test.
 * @param {import('node:test').TestContext} t
 * @param {MadeFile[]} files
 */
export async function folder(t, files) {
  const root = await mkdtemp(join(tmpdir(), 'eulerscope-'));
  t.after(() => rm(root, { recursive: true }));
  for (const { name, buffer } of files) {
    await mkdir(dirname(join(root, name)), { recursive: true });
    await writeFile(join(root, name), buffer);
  }
  return root;
}
