// Every file that the page loads comes through here.
//
// The files of one build lie in a folder named after their hash, so two builds never mix. A sandboxed frame has no
// origin, and unless the server sends CORS headers it may load classic scripts and nothing else. The build therefore
// writes each file a second time, packed into a script.

const BUILD = new URL(".", (document.currentScript as HTMLScriptElement).src);

/** The folder that holds `index.html`. */
export const SITE = new URL("../..", BUILD);

/** Whether the page is in a frame with `sandbox` and without `allow-same-origin`. */
export const hasNoOrigin = origin === "null";

export const builtUrl = (name: string): string => new URL(name, BUILD).href;

/** What a script of the build hands to the element that loaded it: a CommonJS module, as `web/build/parts.ts` wraps it. */
type Definition = (module: { exports: unknown }, require: () => unknown) => void;

/** Words a failed download. `i18n.ts` replaces it once there are messages, which are themselves a download. */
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

async function fetchBuilt(name: string): Promise<Response> {
  if (hasNoOrigin) return unpack(name);
  const response = await fetch(builtUrl(name)).catch(() => undefined);
  if (!response?.ok) throw lost(name);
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
