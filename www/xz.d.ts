// finish-build.js makes xz.js from this package.
export { XzReadableStream } from 'xz-decompress';
