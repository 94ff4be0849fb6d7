import type { Build, Call, Reply } from "./engine-thread";
import { builtUrl, compile, hasNoOrigin } from "./files";

const modules = new Map<Build, Promise<WebAssembly.Module>>();

/** Compiles a build once, so that a new worker starts at once. A download that failed is tried again. */
function moduleOf(build: Build): Promise<WebAssembly.Module> {
  const module = modules.get(build) ?? compile(`${build}_bg.wasm`);
  modules.set(build, module);
  module.catch(() => modules.delete(build));
  return module;
}

const SCRIPT = builtUrl("engine-thread.js");
/** A worker's script must be of the page's own origin. Where the page has none, only a blob is. */
const THREAD = hasNoOrigin
  ? URL.createObjectURL(new Blob([`importScripts(${JSON.stringify(SCRIPT)})`], { type: "text/javascript" }))
  : SCRIPT;
const NOT_STARTED = hasNoOrigin
  ? "in a sandboxed frame, the Content-Security-Policy must allow worker-src blob:"
  : "its script could not be loaded";

// Started on import, so that the engine downloads alongside the page's own wasm.
void moduleOf("skewlab-worker");
let spare: Worker | undefined = new Worker(THREAD);
spare.onerror = () => (spare = undefined);

function spawn(): Worker {
  const worker = spare ?? new Worker(THREAD);
  spare = undefined;
  return worker;
}

/** The engine's worker, asked one thing at a time. A worker that dies or is stopped is replaced by the next call. */
export class Engine {
  #worker: Worker | undefined;
  #build: Build = "skewlab-worker";
  #abandon: (() => void) | undefined;

  /** Resolves to the reply, or to nothing if it was stopped. Rejects with the cause if the worker dies. */
  call(request: Uint8Array): Promise<Uint8Array | undefined> {
    const worker = (this.#worker ??= spawn());
    return new Promise((resolve, reject) => {
      const crash = (cause: string): void => {
        reject(new Error(cause));
        if (this.#worker === worker) this.stop();
      };
      const send = (build: Build): void => {
        this.#build = build;
        moduleOf(build)
          .then((module) => worker.postMessage({ build, module, request } satisfies Call))
          .catch((error: Error) => crash(error.message));
      };
      this.#abandon = () => resolve(undefined);
      worker.onerror = (event) => crash(event.message || NOT_STARTED);
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("bytes" in data) resolve(data.bytes);
        else if ("crash" in data) crash(data.crash);
        // Terraform is a large part of the engine, so the build that has it is fetched only once a scenario uses it.
        else send("skewlab-worker-terraform");
      };
      send(this.#build);
    });
  }

  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#abandon?.();
  }
}
