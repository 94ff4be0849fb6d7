// Serves dist/ on loopback, and runs a command whenever a source changes.
//
// usage: serve.js PORT COMMAND...
import { spawn } from "node:child_process";
import { once } from "node:events";
import { watch } from "node:fs";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

import sirv from "sirv";

const SOURCES = ["web", "crates", "public", "locales"];
/** An editor saves a file in several writes. */
const QUIET_MILLIS = 200;

const [port, program, ...words] = process.argv.slice(2);
let isStale = false;
let isBuilding = false;

async function rebuild() {
  isStale = true;
  if (isBuilding) return;
  isBuilding = true;
  while (isStale) {
    await sleep(QUIET_MILLIS);
    isStale = false;
    const [status] = await once(spawn(program, words, { stdio: "inherit" }), "exit");
    console.log(status === 0 ? "Rebuilt. Reload the page." : "The build failed, so the page is as it was.");
  }
  isBuilding = false;
}

// `dev` looks at the disk for each request.
await once(createServer(sirv("dist", { dev: true, etag: true })).listen(Number(port), "127.0.0.1"), "listening");
for (const folder of SOURCES) watch(folder, { recursive: true }, rebuild);
console.log(`Skewlab is at http://127.0.0.1:${port}`);
