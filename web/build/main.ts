// Turns the modules that xtask has staged into the site, in dist/.
//
// usage: main.ts STAGING [--small]
//
//   index.html, service-worker.js, embed.js   Keep their addresses from one deployment to the next
//   lessons/ and the rest of public/          Likewise, and may be changed with no rebuild
//   build/HASH/                               All else. What an address here holds never changes
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { gzipSync } from "node:zlib";

import type { Manifest } from "../js/service-worker/manifest";
import { bundle, scripts, wrapped, type Files } from "./parts";

const DIST = "dist";
const staging = resolve(process.argv[2] ?? ".");
const isRelease = process.argv.includes("--small");

/** The files under a folder, in the same order on every machine. */
function filesIn(folder: string): Files {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  return new Map(files.map((name) => [name.replaceAll(sep, "/"), readFileSync(join(folder, name))]));
}

const only = (files: Files, pattern: RegExp): Files => new Map([...files].filter(([name]) => pattern.test(name)));

/** Each language's topics as one file, without the comments. Servers know `.txt` as text, and so compress it. */
function locales(): Files {
  const joined = new Map<string, string>();
  for (const [name, topic] of only(filesIn("locales"), /\.ftl$/)) {
    const file = `locales/${dirname(name)}.txt`;
    joined.set(file, `${joined.get(file) ?? ""}${topic.toString().replace(/^#.*\n/gm, "")}\n`);
  }
  return joined;
}

/** The files as scripts, for a sandboxed frame. `unpack` in `web/js/files.ts` reads them. */
function packed(files: Files): Files {
  const script = (content: Uint8Array | string): string =>
    wrapped(`module.exports="${gzipSync(content, { level: isRelease ? 9 : 1 }).toString("base64")}"`);
  return new Map([...files].map(([name, content]) => [`packed/${name}.js`, script(content)]));
}

function write(folder: string, files: Files): void {
  for (const [name, content] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

const integrity = (content: Uint8Array | string): string => `sha256-${createHash("sha256").update(content).digest("base64")}`;

const split: Files = isRelease ? filesIn(join(staging, "split")) : new Map();
const staged = new Map([...filesIn(staging), ...split]);
const page = readFileSync("web/index.html", "utf8");
const hosted = filesIn("public");
const fetched = new Map([...only(staged, /^skewlab-(web|worker)_bg\.wasm$/), ...locales()]);
const built = new Map([...(await scripts(staging)), ...split, ...fetched]);

const hashes = Object.fromEntries([...built].map(([name, content]) => [name, integrity(content)]));
const everything = JSON.stringify([hashes, page, [...hosted].map(([name, content]) => [name, integrity(content)])]);
const folder = `build/${createHash("sha256").update(everything).digest("hex").slice(0, 12)}/`;
const manifest: Manifest = { folder, built: hashes, hosted: [...only(hosted, /^(?!lessons\/)/).keys()] };

rmSync(DIST, { recursive: true, force: true });
write(join(DIST, folder), new Map([...built, ...packed(new Map([...fetched, ...only(hosted, /^lessons\//)]))]));
write(
  DIST,
  new Map([
    ...hosted,
    ["index.html", page.replaceAll('"build/', `"${folder}`)],
    ["embed.js", await bundle("web/js/element/main.ts")],
    ["service-worker.js", await bundle("web/js/service-worker/main.ts", { define: { MANIFEST: JSON.stringify(manifest) } })],
  ]),
);
