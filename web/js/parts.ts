// What `import()` becomes in the built page, since a sandboxed frame cannot load modules. See `web/build/parts.ts`.
import { runScript } from "./files";
import * as host from "./host";

const loading = new Map<string, Promise<unknown>>();

/** Loads a part once. One that failed to load is tried again. */
export function loadPart(name: string): Promise<unknown> {
  const part = loading.get(name) ?? runScript(`${name}.js`, host);
  loading.set(name, part);
  part.catch(() => loading.delete(name));
  return part;
}
