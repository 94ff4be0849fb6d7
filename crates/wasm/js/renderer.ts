// The renderer of charts and kustomizations, which is a WebAssembly module of its own. `src/renderer.rs` calls this.
import instantiate, { answer, initSync } from "./skewlab-renderer.js";

/** The address or the bytes of a WebAssembly file. */
export type Wasm = string | { href: string } | ArrayBuffer | Uint8Array;

let isReady = false;
let read: (() => Uint8Array) | undefined;
let whyNot = "it is not loaded. Give init() the address of skewlab/renderer.wasm";

/** Where a file can be read at once, it is read only when a scenario needs it. */
export function readRendererWith(reader: () => Uint8Array): void {
  read = reader;
}

/** Most scenarios do without it, so a failure is told only to one that does not. */
export async function fetchRenderer(wasm: Wasm | undefined): Promise<void> {
  if (read) return;
  try {
    await instantiate({ module_or_path: wasm });
    isReady = true;
  } catch (error) {
    whyNot = `it could not be loaded (${String(error)}). Give init() the address of skewlab/renderer.wasm`;
  }
}

export function loadRenderer(): void {
  if (isReady) return;
  if (!read) throw whyNot;
  initSync({ module: read() });
  isReady = true;
}

export const askRenderer = (call: string): string => answer(call);
