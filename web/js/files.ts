// Every file that the page loads comes through here.
//
// The files of one build lie in a folder named after their hash, so two builds never mix. A sandboxed frame has no
// origin, and unless the server sends CORS headers it may load classic scripts and nothing else. The build therefore
// writes each file a second time, packed into a script.
import { canBorrow, Loan } from "./borrowing";
import { PIECE, type Built } from "./built";

declare const BUILT: Built;

const BUILD = new URL(".", (document.currentScript as HTMLScriptElement).src);

/** The folder that holds `index.html`. */
export const SITE = new URL("../..", BUILD);

/** Whether the page is in a frame with `sandbox` and without `allow-same-origin`. */
export const hasNoOrigin = origin === "null";

export const builtUrl = (name: string): string => new URL(name, BUILD).href;

/** What a script of the build hands to the element that loaded it: a CommonJS module, as `web/build/parts.ts` wraps it. */
type Definition = (module: { exports: unknown }, require: () => unknown) => void;

/** Words a failed download. `i18n.ts`, which itself downloads through here, replaces it. */
export const wording = { lost: (name: string): string => `${name} could not be loaded` };

const lost = (name: string): Error => new Error(wording.lost(name));

/** Runs a script of the build, and gives its exports. Whatever it requires, it gets `shared`. */
export function runScript(name: string, shared?: unknown): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const module = { exports: undefined };
    const define = (definition: Definition): void => definition(module, () => shared);
    const script = Object.assign(document.createElement("script"), { src: builtUrl(name), define });
    script.onload = script.onerror = () => {
      script.remove();
      if (module.exports === undefined) reject(lost(name));
      else resolve(module.exports);
    };
    document.head.append(script);
  });
}

async function unpack(name: string): Promise<Response> {
  const binary = atob((await runScript(`packed/${name}.js`)) as string);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

function unpackPieces(name: string, size: number): Response {
  let next = 0;
  const pull = async (stream: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
    stream.enqueue(new Uint8Array(await (await unpack(`${name}.${next++}`)).arrayBuffer()));
    if (next * PIECE >= size) stream.close();
  };
  return new Response(new ReadableStream({ pull }));
}

async function download(name: string, size: number): Promise<Response> {
  if (hasNoOrigin) return unpackPieces(name, size);
  const response = await fetch(builtUrl(name)).catch(() => undefined);
  if (!response?.ok) throw lost(name);
  return response;
}

/** How many bytes of each file have come. */
const arrived = new Map<string, number>();

/** Of the WebAssembly, which is nearly all that the page waits for. In bytes, as they are once decompressed. */
export function downloadProgress(): { done: number; total: number } {
  const modules = Object.entries(BUILT.files).filter(([name]) => name.endsWith(".wasm"));
  const done = modules.reduce((sum, [name]) => sum + (arrived.get(name) ?? 0), 0);
  return { done, total: modules.reduce((sum, [, { size }]) => sum + size, 0) };
}

/** Reads a copy of the response, and counts its bytes as they come. */
async function count(name: string, response: Response): Promise<Uint8Array<ArrayBuffer>[]> {
  const [reader, chunks] = [response.clone().body?.getReader(), [] as Uint8Array<ArrayBuffer>[]];
  arrived.set(name, 0);
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    chunks.push(read.value);
    arrived.set(name, (arrived.get(name) ?? 0) + read.value.length);
  }
  return chunks;
}

async function fetchBuilt(name: string): Promise<Response> {
  const { size = 0, sha256 = "" } = BUILT.files[name] ?? {};
  const loan = canBorrow ? new Loan(builtUrl(name)) : undefined;
  const borrowed = await loan?.borrow(sha256, (bytes) => arrived.set(name, bytes));
  if (borrowed) {
    arrived.set(name, size);
    return new Response(borrowed);
  }
  const response = download(name, size);
  const chunks = response.then((begun) => count(name, begun));
  // Whoever reads the response hears of a failure.
  chunks.catch(() => undefined);
  loan?.lend(chunks.then((all) => new Blob(all)), () => arrived.get(name) ?? 0);
  return response;
}

/** A text file of the build. */
export async function readBuilt(name: string): Promise<string> {
  return (await fetchBuilt(name)).text();
}

/** A WebAssembly file of the build, compiled while it downloads, whichever type the server gives it. */
export async function compile(name: string): Promise<WebAssembly.Module> {
  const headers = { "Content-Type": "application/wasm" };
  const response = await fetchBuilt(name);
  // Browsers keep the machine code only of a response that is passed on as it came.
  const isTyped = response.headers.get("Content-Type") === headers["Content-Type"];
  return WebAssembly.compileStreaming(isTyped ? response : new Response(response.body, { headers }));
}

/** How long a lesson's download may take. The page can open nothing else meanwhile. */
const PATIENCE_MILLIS = 12_000;

/** Why a hosted file could not be read. `lesson-unread` words it. */
export class Unread extends Error {
  constructor(
    readonly path: string,
    readonly why: "outside" | "silent" | "sandbox" | "status",
    readonly status = 0,
  ) {
    super(`${path} could not be loaded`);
  }
}

/** A hosted file that may change with no rebuild, such as a lesson. `path` is relative to `index.html`. */
export async function readText(path: string): Promise<string> {
  const url = new URL(path, SITE);
  if (!url.href.startsWith(SITE.href)) throw new Unread(path, "outside");
  const response = await fetch(url, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MILLIS) }).catch((error: Error) => {
    if (!hasNoOrigin || error.name === "TimeoutError") throw new Unread(path, "silent");
    return unpack(path).catch(() => {
      throw new Unread(path, "sandbox");
    });
  });
  if (!response.ok) throw new Unread(path, "status", response.status);
  return response.text().catch(() => Promise.reject(new Unread(path, "silent")));
}
