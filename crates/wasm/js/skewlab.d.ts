// What wasm-bindgen generates for `src/package.rs`. `call` takes and returns JSON, and throws its diagnostics as JSON.
export default function init(options?: { module_or_path: unknown }): Promise<unknown>;
export function call(request: string): string;
