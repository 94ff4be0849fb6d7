// The Web Worker. It answers each request in turn, and reports a crash in place of the answer.
import { connectParts, LostPart } from "./engine-parts";
import { renderer } from "./renderer";
import init, { handle } from "./skewlab-worker.js";

/** A request, with the engine's core. The page compiles that once, for all its workers. */
export interface Call {
  module: WebAssembly.Module;
  rendererUrl: string;
  request: Uint8Array;
}

/** Bare bytes are word of progress, which the engine posts itself, and the reply is still to come. */
export type Reply = Uint8Array | { bytes: Uint8Array } | { crash: string } | { lost: string };

let started: Promise<void> | undefined;

async function answer({ module, rendererUrl, request }: Call): Promise<void> {
  renderer.url = rendererUrl;
  try {
    await (started ??= init({ module_or_path: module }).then((core) => connectParts(module, core, rendererUrl)));
    const bytes = handle(request);
    postMessage({ bytes } satisfies Reply, { transfer: [bytes.buffer] });
  } catch (error) {
    postMessage((error instanceof LostPart ? { lost: error.file } : { crash: String(error) }) satisfies Reply);
  }
}

addEventListener("message", (event: MessageEvent<Call>) => void answer(event.data));
