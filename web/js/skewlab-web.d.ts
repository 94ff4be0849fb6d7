// What wasm-bindgen generates for the page's crate.
export default function init(options: { module_or_path: WebAssembly.Module }): Promise<WebAssembly.Exports>;
