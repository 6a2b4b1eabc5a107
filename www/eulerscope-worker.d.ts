// What wasm-bindgen generates from crates/worker, so that worker.js can be checked without a build.
export default function init(from: { module_or_path: Response }): Promise<{ memory: WebAssembly.Memory }>;
export function initThreadPool(threads: number): Promise<void>;
export function watchThreads(channel: string): void;
export function cancelAddress(): number;
export function run(job: Uint8Array, files: File[]): void;
