// What wasm-bindgen generates from crates/worker, so that worker.js can be checked without a build.
export default function init(): Promise<{ memory: WebAssembly.Memory }>;
export function initThreadPool(threads: number): Promise<void>;
export function watchThreads(channel: string): void;
export function cancelAddress(): number;
export function run(job: unknown, files: File[]): void;
