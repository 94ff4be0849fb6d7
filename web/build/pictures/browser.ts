// Runs the built site under Node: its own script and WebAssembly in jsdom, and its own worker in a context beside that.
import { createContext, runInContext } from "node:vm";

import { JSDOM, VirtualConsole, type DOMWindow } from "jsdom";

import type { Files } from "../parts";
import { Clock } from "./clock";

/** No request is made, so it names no host. */
export const ADDRESS = "http://skewlab.invalid/";
const BUILD = "build/any/";
/** In milliseconds. */
const FRAME = 16;

/** Instantiates in a promise's time, so that the clock does not run on meanwhile. */
const AT_ONCE = "WebAssembly.instantiate = async (module, imports) => new WebAssembly.Instance(module, imports)";

/** The site's files, and its modules, which are compiled once for all its pages. */
export class Site {
  readonly #files: Files;
  readonly #modules = new Map<string, object>();

  constructor(built: Files, hosted: Files) {
    this.#files = new Map([...hosted, ...[...built].map(([name, content]) => [BUILD + name, content] as const)]);
  }

  file = (url: string | URL): Uint8Array | string | undefined => this.#files.get(decodeURIComponent(new URL(url).pathname.slice(1)));

  text = (url: string): string => Buffer.from(this.file(url) ?? "").toString();

  module(url: string): object {
    const module = this.#modules.get(url) ?? new WebAssembly.Module(this.file(url) as Uint8Array<ArrayBuffer>);
    this.#modules.set(url, module);
    return module;
  }
}

/** A message's bytes have to be of the receiver's own `Uint8Array`. */
function copied(message: unknown, Bytes: Uint8ArrayConstructor): unknown {
  if (ArrayBuffer.isView(message)) return new Bytes(message as Uint8Array);
  if (Object.prototype.toString.call(message) !== "[object Object]") return message;
  return Object.fromEntries(Object.entries(message as object).map(([key, value]) => [key, copied(value, Bytes)]));
}

const workerOf = (site: Site, clock: Clock, window: DOMWindow, log: object) =>
  class {
    onmessage: ((event: { data: unknown }) => void) | null = null;
    #hear: ((event: { data: unknown }) => void) | undefined;
    readonly #scope = createContext({
      TextDecoder,
      TextEncoder,
      URL,
      atob,
      console: log,
      addEventListener: (_: string, listener: () => void) => (this.#hear = listener),
      postMessage: (message: unknown) => clock.setTimeout(() => this.onmessage?.({ data: copied(message, window.Uint8Array) })),
      importScripts: (url: string) => void runInContext(site.text(url), this.#scope),
    });

    constructor(url: string) {
      runInContext(`self = globalThis; ${AT_ONCE}; ${site.text(url)}`, this.#scope);
    }

    postMessage(message: unknown): void {
      clock.setTimeout(() => this.#hear?.({ data: copied(message, runInContext("Uint8Array", this.#scope)) }));
    }

    terminate(): void {
      this.#hear = undefined;
    }
  };

/** What jsdom lacks. Nothing has a size there, but whatever is not hidden counts as showing. */
function furnish(window: DOMWindow, site: Site, clock: Clock, language: string, log: object): void {
  Object.assign(window, {
    TextDecoder,
    TextEncoder,
    Response,
    setTimeout: clock.setTimeout,
    setInterval: clock.setInterval,
    clearTimeout: clock.clear,
    clearInterval: clock.clear,
    requestAnimationFrame: (run: () => void) => clock.setTimeout(run, FRAME),
    cancelAnimationFrame: clock.clear,
    matchMedia: (query: string) => Object.assign(new window.EventTarget(), { matches: query.includes("reduced-motion") }),
    CSS: { escape: (text: string) => text.replace(/[^\w-]/g, "\\$&") },
    Worker: workerOf(site, clock, window, log),
    ResizeObserver: class {
      constructor(private readonly onResize: () => void) {}
      observe = (): void => void clock.setTimeout(this.onResize, FRAME);
      disconnect = (): void => undefined;
    },
    fetch: async (url: string | URL) => {
      const file = site.file(url) as Uint8Array<ArrayBuffer> | string | undefined;
      const headers = { "Content-Type": String(url).endsWith(".wasm") ? "application/wasm" : "text/plain" };
      return Object.defineProperty(new Response(file, { status: file === undefined ? 404 : 200, headers }), "url", { value: String(url) });
    },
  });
  window.eval(AT_ONCE);
  window.WebAssembly.compileStreaming = async (response) => site.module((await response).url);
  Object.defineProperty(window.navigator, "languages", { value: [language] });
  Object.defineProperty(window.HTMLElement.prototype, "offsetWidth", {
    get(this: HTMLElement) {
      return this.closest("[hidden]") ? 0 : 1;
    },
  });
}

/** One tab, of a reader who has never been to the site. */
export class Tab {
  readonly window: DOMWindow;
  readonly #clock = new Clock();
  readonly #faults: unknown[] = [];

  constructor(site: Site, page: string, language: string) {
    const error = (fault: unknown): void => void this.#faults.push(fault instanceof Error ? fault.stack : fault);
    const virtualConsole = new VirtualConsole().on("error", error).on("jsdomError", error);
    this.window = new JSDOM(page.replaceAll('"build/', `"${BUILD}`), { url: ADDRESS, runScripts: "outside-only", virtualConsole }).window;
    furnish(this.window, site, this.#clock, language, { error });
    const { document } = this.window;
    const load = (script: Node): void => void this.#clock.setTimeout(() => this.#run(script as HTMLScriptElement, site));
    document.querySelectorAll("script").forEach(load);
    const loadAdded = ({ addedNodes }: MutationRecord): void => [...addedNodes].filter(({ nodeName }) => nodeName === "SCRIPT").forEach(load);
    new this.window.MutationObserver((changes) => changes.forEach(loadAdded)).observe(document.head, { childList: true });
  }

  #run(script: HTMLScriptElement, site: Site): void {
    Object.defineProperty(this.window.document, "currentScript", { value: script, configurable: true });
    this.window.eval(site.text(script.src));
    script.dispatchEvent(new this.window.Event("load"));
  }

  /** Goes to a fragment, and resolves once the page has nothing left to do. */
  async open(fragment: string): Promise<void> {
    if (fragment) {
      // jsdom would send the event by a timer of its own.
      this.window.history.pushState(null, "", fragment);
      this.window.dispatchEvent(new this.window.Event("hashchange"));
    }
    await this.#clock.runOut();
    const { document } = this.window;
    const complaint = this.#faults[0] ?? document.querySelector("[role=alert]")?.textContent;
    if (complaint || !document.querySelector('[aria-busy="false"]')) throw new Error(String(complaint ?? "the page did not start"));
  }
}
