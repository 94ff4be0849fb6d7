// Node reads the engine from disk, so there it is ready on import.
import { readFileSync } from "node:fs";

import { initSync } from "./skewlab.js";

initSync({ module: readFileSync(new URL("skewlab_bg.wasm", import.meta.url)) });

export * from "./index.js";
