// What wasm-bindgen generates for `crates/wasm/src/page.rs`.
export { default } from "./skewlab-web.js";
export function handle(request: Uint8Array): Uint8Array;
