// Bundles the page's TypeScript, with wasm-bindgen's modules, into classic scripts: a sandboxed frame can load no other.
import { basename, join, resolve } from "node:path";

import { build, type BuildOptions, type Plugin } from "esbuild";

import type { Built } from "../js/built";

const SOURCE = resolve("web/js");

/** File names and their contents. */
export type Files = Map<string, Uint8Array | string>;

/** Wraps a CommonJS module for `runScript` in `web/js/files.ts`. */
export const wrapped = (module: string): string => `document.currentScript.define((module,require)=>{${module}\n})`;

export async function bundle(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    charset: "ascii",
    // wasm-bindgen names one module once for each function that it imports.
    logOverride: { "duplicate-object-key": "silent" },
    logLevel: "warning",
    ...options,
    // wasm-bindgen's default address, which is never used.
    define: { "import.meta.url": "undefined", ...options.define },
    write: false,
  });
  return outputFiles[0]?.text ?? "";
}

/** wasm-bindgen's modules lie where xtask put them, and import the TypeScript as if it lay beside them. */
const generated = (staging: string): Plugin => ({
  name: "generated",
  setup(build) {
    build.onResolve({ filter: /^\.\/[\w-]+\.(js|wasm)$/ }, ({ path, resolveDir }) => {
      if (path.startsWith("./skewlab-")) return { path: join(staging, path) };
      return resolveDir === staging ? { path: join(SOURCE, path.replace(/js$/, "ts")) } : undefined;
    });
  },
});

/** Turns `import("./name")` into a call of `loadPart`, by way of a module that is itself a promise. */
const lazy = (found: Map<string, string>): Plugin => ({
  name: "lazy",
  setup(build) {
    build.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import") return undefined;
      const name = basename(path, ".js");
      found.set(name, resolve(resolveDir, path));
      return { path: name, namespace: "part" };
    });
    build.onLoad({ filter: /./, namespace: "part" }, ({ path }) => ({
      contents: `import { loadPart } from "./parts"; export const then = (...next) => loadPart("${path}").then(...next);`,
      resolveDir: SOURCE,
    }));
  },
});

/** A part is bundled alone, so a module with state would exist twice. It gets the page's own through `host.ts`. */
const sharing: Plugin = {
  name: "sharing",
  setup(build) {
    build.onResolve({ filter: /^\.\.?\/host$/ }, () => ({ path: "host", external: true }));
    build.onResolve({ filter: /^\.\.?\/(files|options|engine|i18n)$/ }, ({ path }) => ({
      errors: [{ text: `a lazy part must import what it needs of ${path} from host.ts` }],
    }));
  },
};

/** The page, its worker, the renderer, its style sheet, and each part that the page loads with `import()`. */
export async function scripts(staging: string, built: Built): Promise<Files> {
  const parts = new Map<string, string>();
  const files: Files = new Map([
    ["page.js", await bundle(join(SOURCE, "boot.ts"), { plugins: [lazy(parts), generated(staging)], define: { BUILT: JSON.stringify(built) } })],
    ["engine-thread.js", await bundle(join(SOURCE, "engine-thread.ts"), { plugins: [generated(staging)] })],
    ["renderer.js", await bundle(join(SOURCE, "renderer-script.ts"), { plugins: [generated(staging)], loader: { ".wasm": "binary" } })],
    ["style.css", await bundle("web/style.css", { format: undefined, target: undefined })],
  ]);
  for (const [name, entry] of parts) {
    files.set(`${name}.js`, wrapped(await bundle(entry, { format: "cjs", plugins: [sharing, generated(staging)] })));
  }
  return files;
}
