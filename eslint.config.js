import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['dist', 'target', '.toolchain', '.micromamba'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  { files: ['www/isolate.js'], languageOptions: { sourceType: 'script', globals: globals.browser } },
  { files: ['www/sw.js'], languageOptions: { sourceType: 'script', globals: globals.serviceworker } },
  { files: ['www/worker.js', 'www/crashes.js', 'www/unpack.js'], languageOptions: { globals: globals.worker } },
  { files: ['www/finish-build.js'], languageOptions: { globals: globals.node } },
  // Tests and benchmarks run in Node, and send functions into the page.
  { ignores: ['www/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
