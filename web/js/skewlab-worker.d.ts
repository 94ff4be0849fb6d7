// What wasm-bindgen generates for the worker's crate.
export { default } from "./skewlab-web.js";
export function handle(request: Uint8Array): Uint8Array | undefined;
