import type { Reply } from "./engine-thread";

const spawn = (): Worker => new Worker(new URL("engine-thread.js", import.meta.url), { type: "module" });

// Started on import, so that the engine downloads alongside the page's own wasm.
let first: Worker | undefined = spawn();
first.onerror = () => (first = undefined);

/** The engine's worker, asked one thing at a time. A worker that dies or is stopped is replaced by the next call. */
export class Engine {
  #worker: Worker | undefined = first;
  #abandon: (() => void) | undefined;

  /** Resolves to the reply, or to nothing if it was stopped. Rejects with the cause if the worker dies. */
  call(request: Uint8Array): Promise<Uint8Array | undefined> {
    const worker = (this.#worker ??= spawn());
    return new Promise((resolve, reject) => {
      const crash = (cause: string): void => {
        reject(new Error(cause));
        this.stop();
      };
      this.#abandon = () => resolve(undefined);
      worker.onerror = (event) => crash(event.message || "its script could not be loaded");
      worker.onmessage = ({ data }: MessageEvent<Reply>) => ("bytes" in data ? resolve(data.bytes) : crash(data.crash));
      worker.postMessage(request, [request.buffer]);
    });
  }

  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#abandon?.();
  }
}
