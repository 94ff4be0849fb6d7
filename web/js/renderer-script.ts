// The renderer with its WebAssembly, as one script. See `renderer.ts`.
import type { Scope } from "./renderer";
import { answer, initSync } from "./skewlab-renderer.js";
import bytes from "./skewlab-renderer_bg.wasm";

initSync({ module: bytes });
(self as unknown as Scope).askRenderer = answer;
