// What wasm-bindgen generates for `crates/render-wasm`.
export function initSync(options: { module: Uint8Array }): unknown;
export function answer(call: string): string;
