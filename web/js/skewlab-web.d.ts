// What wasm-bindgen generates for the page's crate.
export default function init(): Promise<unknown>;
