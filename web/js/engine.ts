import type { Call, Reply } from "./engine-thread";
import { builtUrl, compile, hasNoOrigin, wording } from "./files";
import { format } from "./i18n";

let compiled: Promise<WebAssembly.Module> | undefined;

/** Compiles the engine once, so that a new worker starts at once. A download that failed is tried again. */
function engineModule(): Promise<WebAssembly.Module> {
  compiled ??= compile("skewlab-worker_bg.wasm");
  compiled.catch(() => (compiled = undefined));
  return compiled;
}

const SCRIPT = builtUrl("engine-thread.js");
/** A worker's script must be of the page's own origin. Where the page has none, only a blob is. */
const THREAD = hasNoOrigin
  ? URL.createObjectURL(new Blob([`importScripts(${JSON.stringify(SCRIPT)})`], { type: "text/javascript" }))
  : SCRIPT;
const whyNotStarted = (): string => (hasNoOrigin ? format("page-engine-no-blob") : format("page-engine-not-loaded"));

let spare: Worker | undefined;

/** Downloads the engine and starts a worker for it. If either fails, the first call tries again, and reports it. */
export async function prepareEngine(): Promise<void> {
  spare = new Worker(THREAD);
  spare.onerror = () => (spare = undefined);
  await engineModule().catch(() => undefined);
}

let callsInHand = 0;

export const isEngineIdle = (): boolean => callsInHand === 0;

function spawn(): Worker {
  const worker = spare ?? new Worker(THREAD);
  spare = undefined;
  return worker;
}

/** The engine's worker, asked one thing at a time. A worker that dies or is stopped is replaced by the next call. */
export class Engine {
  #worker: Worker | undefined;
  #abandon: (() => void) | undefined;
  /** Gets the encoded progress of a call that takes long. */
  onProgress: ((progress: Uint8Array) => void) | undefined;

  /** Resolves to the reply, or to nothing if it was stopped. Rejects with the cause if the worker dies. */
  call(request: Uint8Array): Promise<Uint8Array | undefined> {
    const worker = (this.#worker ??= spawn());
    callsInHand++;
    return new Promise<Uint8Array | undefined>((resolve, reject) => {
      const crash = (cause: string): void => {
        reject(new Error(cause));
        if (this.#worker === worker) this.stop();
      };
      this.#abandon = () => resolve(undefined);
      worker.onerror = (event) => crash(event.message || whyNotStarted());
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if (data instanceof Uint8Array) this.onProgress?.(data);
        else if ("bytes" in data) resolve(data.bytes);
        else crash("lost" in data ? wording.lost(data.lost) : data.crash);
      };
      engineModule()
        .then((module) => worker.postMessage({ module, rendererUrl: builtUrl("renderer.js"), request } satisfies Call))
        .catch((error: Error) => crash(error.message));
    }).finally(() => callsInHand--);
  }

  stop(): void {
    // What it has already posted would still arrive.
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#abandon?.();
  }
}
