// Node reads the engine from disk, so there it is ready on import.
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";

import { init } from "./index.js";
import { readRendererWith } from "./renderer.js";

readRendererWith(() => readFileSync(new URL("skewlab-renderer_bg.wasm", import.meta.url)));
await init(await readFile(new URL("skewlab_bg.wasm", import.meta.url)));

export * from "./index.js";
