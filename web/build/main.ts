// Turns the modules that xtask has staged into the site, in dist/.
//
// usage: main.ts STAGING [--small]
//
// Only the small build has pictures of the lessons and the course page, unless SKEWLAB_PICTURES is `all`.
//
//   index.html, service-worker.js, embed.js   Keep their addresses from one deployment to the next
//   lessons/ and the rest of public/          Likewise, and may be changed with no rebuild
//   manual/                                   Keeps its addresses too
//   build/HASH/                               All else. What an address here holds never changes
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { gzipSync } from "node:zlib";

import { PIECE, type Built } from "../js/built";
import type { Manifest } from "../js/service-worker/manifest";
import { manual } from "./manual/manual";
import { bundle, scripts, wrapped, type Files } from "./parts";
import { pictures, screensOf } from "./pictures/pictures";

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

/** The messages that the page may need before a language's file has come. */
const EARLY = /^(loading-[\w-]+|page-(not-started|file-lost|scenario-yaml)|lesson-(unread|place)|course-lessons) =.*(\n[ }].*)*/gm;

function earlyMessages(files: Files): Built["earlyMessages"] {
  const languages = [...only(files, /^locales\//)];
  return Object.fromEntries(languages.map(([name, text]) => [basename(name, ".txt"), text.toString().match(EARLY)?.join("\n") ?? ""]));
}

/** Each file as `NAME.0`, `NAME.1` and so on. */
function pieces(files: Files): Files {
  const cut: Files = new Map();
  for (const [name, content] of files) {
    const bytes = Buffer.from(content);
    for (let at = 0; at < bytes.length; at += PIECE) cut.set(`${name}.${at / PIECE}`, bytes.subarray(at, at + PIECE));
  }
  return cut;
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

const sha256 = (content: Uint8Array | string): string => createHash("sha256").update(content).digest("base64");
const integrity = (content: Uint8Array | string): string => `sha256-${sha256(content)}`;

const split: Files = isRelease ? filesIn(join(staging, "split")) : new Map();
const staged = new Map([...filesIn(staging), ...split]);
const page = readFileSync("web/index.html", "utf8");
const hosted = new Map([...filesIn("public"), ...(await manual())]);
const fetched = new Map([...only(staged, /^skewlab-(web|worker)_bg\.wasm$/), ...locales()]);
const screens = screensOf(hosted, isRelease || process.env.SKEWLAB_PICTURES === "all");
const facts: Built = {
  files: Object.fromEntries([...fetched].map(([name, content]) => [name, { size: Buffer.byteLength(content), sha256: sha256(content) }])),
  pictures: screens.map(({ name }) => name),
  earlyMessages: earlyMessages(fetched),
};
const built = new Map([...(await scripts(staging, facts)), ...split, ...fetched]);
const drawn = await pictures(screens, Object.keys(facts.earlyMessages), page, built, hosted);

// Pictures only bridge a download, so the service worker keeps just those of the first screen.
const hashes = Object.fromEntries([...built, ...only(drawn, /\/start\.js$/)].map(([name, content]) => [name, integrity(content)]));
const everything = JSON.stringify([hashes, page, [...hosted, ...drawn].map(([name, content]) => [name, integrity(content)])]);
const folder = `build/${createHash("sha256").update(everything).digest("hex").slice(0, 12)}/`;
const manifest: Manifest = { folder, built: hashes, hosted: [...only(hosted, /^(?!lessons\/)/).keys()] };

rmSync(DIST, { recursive: true, force: true });
write(join(DIST, folder), new Map([...built, ...drawn, ...packed(new Map([...pieces(fetched), ...only(hosted, /^lessons\//)]))]));
write(
  DIST,
  new Map([
    ...hosted,
    ["index.html", page.replaceAll('"build/', `"${folder}`)],
    ["embed.js", await bundle("web/js/element/main.ts")],
    ["service-worker.js", await bundle("web/js/service-worker/main.ts", { define: { MANIFEST: JSON.stringify(manifest) } })],
  ]),
);
