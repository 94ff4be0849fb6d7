// Node reads the engine from disk, so there it is ready on import.
import { readFile } from "node:fs/promises";

import { init } from "./index.js";

await init(await readFile(new URL("skewlab_bg.wasm", import.meta.url)));

export * from "./index.js";
