// Cuts the staged engine into a core, which the first view downloads, and parts that the worker loads on first use.
// The page stays whole, and only has its functions put in an order that compresses better.
//
// usage: main.ts STAGING
//
// It writes them to STAGING/split/, under the names that they have in the site.
/// <reference lib="dom" />
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync, gzipSync } from "node:zlib";

import { byLikeness } from "./order";
import { plan } from "./plan";
import { read } from "./read";
import { rehearse } from "./rehearse";
import { scriptName, unsplit, Writer } from "./write";

const ENGINE = "skewlab-worker_bg.wasm";
const PAGE = "skewlab-web_bg.wasm";

const staging = process.argv[2] ?? ".";
const folder = join(staging, "split");

function save(name: string, module: Uint8Array, content: Uint8Array | string = module): void {
  // It throws what is wrong with the module, if anything is.
  new WebAssembly.Module(module as Uint8Array<ArrayBuffer>);
  writeFileSync(join(folder, name), content);
  console.log(`${name}: ${Math.round(gzipSync(content).length / 1024)} KiB gzipped`);
}

const whole = readFileSync(join(staging, ENGINE));
const module = read(whole);
const ran = rehearse(whole, readFileSync(join(staging, "skewlab-worker.js"), "utf8"), module.functions);
module.exports = module.exports.filter(({ name }) => !name.startsWith("rehearse_"));
const writer = new Writer(module, plan(module, ran));

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder);
const page = read(readFileSync(join(staging, PAGE)));
save(PAGE, unsplit(page, byLikeness(page.functions)));
save(ENGINE, writer.core());
for (const part of writer.plan.parts) {
  const bytes = writer.part(part);
  // `download` in `web/js/engine-parts.ts` reads it. Gzip gains back nearly all that base64 costs, but only on deflated bytes.
  save(scriptName(part), bytes, `self.enginePart="${deflateRawSync(bytes, { level: 9 }).toString("base64")}"`);
}
