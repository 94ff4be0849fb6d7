// The servers of the tests, each on a loopback port of its own and so of its own origin.
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";

import sirv from "sirv";

export const DIST = fileURLToPath(new URL("../../dist", import.meta.url));
const SUB_PATH = "/docs/tools/skewlab/";
/** The one that docs/hosting.md gives. */
export const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'none'";

export async function serve(handler, path = "/") {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${path}`, close };
}

/** Serves the built site as a host would: from a sub-path, under a Content-Security-Policy, and with no CORS headers. */
export function serveSite({ folder = DIST, policy = POLICY, setHeaders } = {}) {
  // `dev` looks at the disk for each request, so that a test can deploy.
  const files = sirv(folder, { dev: true, etag: true, setHeaders });
  return serve((request, response) => {
    if (!request.url.startsWith(SUB_PATH)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length - 1);
    response.setHeader("Content-Security-Policy", policy);
    return files(request, response);
  }, SUB_PATH);
}
