// In the worker: the renderer of charts and kustomizations, which `crates/wasm/src/renderer.rs` calls.
//
// The engine finds out in the middle of a run that it needs it, and cannot wait for a promise. So it comes as a script,
// which is the one thing that a worker can load at once, from a sandboxed frame and offline too.

export interface Scope {
  importScripts: (url: string) => void;
  askRenderer?: (call: string) => string;
}

const scope = self as unknown as Scope;

/** The worker's own address may be a blob's, so the page says where the script is. */
export const renderer = { url: "" };

export function loadRenderer(): void {
  try {
    if (!scope.askRenderer) scope.importScripts(renderer.url);
  } catch {
    throw "its script could not be loaded. Check your connection, and reload the page";
  }
}

export const askRenderer = (call: string): string => scope.askRenderer?.(call) ?? "";
