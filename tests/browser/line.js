// The site at the far end of a slow line. The server does the slowing, so that workers and frames count too.
import { readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { DIST, POLICY, serve } from "./site.js";

const SUB_PATH = "/tools/skewlab/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };
/** In bytes: what one response sends before the others have their turn. */
const PACKET = 8192;

const gzipped = new Map();

/** The file as a server would send it, or nothing. */
export async function sent(folder, path) {
  const file = join(folder, path);
  if (!gzipped.has(file)) gzipped.set(file, readFile(file).then((bytes) => gzipSync(bytes), () => undefined));
  return gzipped.get(file);
}

/**
 * Serves the site gzipped, and lets the browser keep nothing.
 *
 * Files are counted in the order of their requests. The one that passes `allowance` bytes and all after it are held
 * back until `release()`, but for the `share` of each that `release(share)` lets through.
 */
export async function serveOverLine({ folder = DIST, allowance = Infinity, bitsPerSecond = Infinity } = {}) {
  const line = { requests: [], changed: {}, bytes: 0 };
  let [share, freeAt, counting] = [0, 0, Promise.resolve()];
  let released = withResolver();

  async function transmit(response, bytes) {
    const size = bitsPerSecond === Infinity ? bytes.length : PACKET;
    for (let at = 0; at < bytes.length && !response.destroyed; at += size) {
      const packet = bytes.subarray(at, at + size);
      // A timer that fires a little late costs the line nothing.
      freeAt = Math.max(freeAt, performance.now() - 5) + (packet.length * 8000) / bitsPerSecond;
      await sleep(Math.max(0, freeAt - performance.now()));
      response.write(packet);
    }
  }

  async function count(path) {
    const body = path in line.changed ? gzipSync(line.changed[path]) : await sent(folder, path);
    line.requests.push(path);
    line.bytes += body?.length ?? 0;
    return [body, line.bytes > allowance];
  }

  const server = await serve(async (request, response) => {
    const path = decodeURIComponent(request.url.split("?")[0].slice(SUB_PATH.length)) || "index.html";
    const [body, isHeld] = await (counting = counting.then(() => count(path)));
    if (!body) return response.writeHead(404).end();
    response.writeHead(200, {
      "Content-Type": TYPES[extname(path)] ?? "text/plain",
      "Content-Encoding": "gzip",
      "Cache-Control": "no-store",
      "Content-Security-Policy": POLICY,
    });
    for (let at = 0; ; ) {
      const [end, more] = [isHeld ? Math.floor(body.length * share) : body.length, released.promise];
      await transmit(response, body.subarray(at, end));
      if ((at = end) === body.length) return response.end();
      await more;
    }
  }, SUB_PATH);

  function release(part = 1) {
    share = part;
    released.resolve();
    released = withResolver();
  }
  return Object.assign(line, server, {
    release,
    /** What is held stays held. */
    openForNewFiles: () => (line.bytes = -Infinity),
    timesAsked: (pattern) => line.requests.filter((path) => pattern.test(path)).length,
  });
}

function withResolver() {
  let resolve;
  const promise = new Promise((given) => (resolve = given));
  return { promise, resolve };
}
