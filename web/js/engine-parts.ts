// In the worker: the parts of the engine that come on first use. `web/build/split` makes them.
//
// The engine calls for one in the middle of a run, so each is a script, for the same reason as in `renderer.ts`.
import { inflateSync, strToU8 } from "fflate";

const scope = self as unknown as {
  importScripts: (url: string) => void;
  /** What a part's script leaves: its module, deflated, in base64. */
  enginePart?: string;
};

/** The run is broken off, so the worker is of no more use. */
export class LostPart extends Error {
  constructor(readonly file: string) {
    super(`${file} could not be loaded`);
  }
}

function download(file: string, beside: string): Uint8Array {
  try {
    scope.importScripts(new URL(file, beside).href);
  } catch {
    throw new LostPart(file);
  }
  const packed = scope.enginePart;
  scope.enginePart = undefined;
  if (!packed) throw new LostPart(file);
  return inflateSync(strToU8(atob(packed), true));
}

/** Lets the core load its parts, from beside the given address. A build that is not split has no loader. */
export function connectParts(module: WebAssembly.Module, core: WebAssembly.Exports, beside: string): void {
  const sections = (name: string): ArrayBuffer[] => WebAssembly.Module.customSections(module, name);
  // Instantiating a part, or the loader, puts its functions in the core's table.
  const instantiate = (bytes: BufferSource): unknown => new WebAssembly.Instance(new WebAssembly.Module(bytes), { core, page: { loadPart } });
  function loadPart(index: number): void {
    instantiate(download(new TextDecoder().decode(sections("part")[index]), beside) as BufferSource);
  }
  sections("loader").forEach(instantiate);
}
