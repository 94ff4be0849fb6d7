import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";

import sirv from "sirv";

const SUB_PATH = "/docs/tools/skewlab/";
/** The one that docs/hosting.md gives. */
export const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'none'";

/** Serves the built site as a host would: from a sub-path, and under a Content-Security-Policy. */
export async function serveSite() {
  const files = sirv(fileURLToPath(new URL("../../dist", import.meta.url)));
  const server = createServer((request, response) => {
    if (!request.url.startsWith(SUB_PATH)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length - 1);
    response.setHeader("Content-Security-Policy", POLICY);
    return files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`, close: () => server.close() };
}
