// What wasm-bindgen generates for the worker's crate.
export default function init(): Promise<unknown>;
export function handle(request: Uint8Array): Uint8Array | undefined;
