// The Web Worker. It answers each request in turn, and reports a crash in place of the answer.
import * as lean from "./skewlab-worker.js";
import * as withTerraform from "./skewlab-worker-terraform.js";

const BUILDS = { "skewlab-worker": lean, "skewlab-worker-terraform": withTerraform };

export type Build = keyof typeof BUILDS;

/** A request, with the build that is to answer it. The page compiles each build once, for all its workers. */
export interface Call {
  build: Build;
  module: WebAssembly.Module;
  request: Uint8Array;
}

export type Reply = { bytes: Uint8Array } | { crash: string } | { lacksTerraform: true };

async function answer({ build, module, request }: Call): Promise<void> {
  try {
    // Only the first call starts it.
    await BUILDS[build].default({ module_or_path: module });
    const bytes = BUILDS[build].handle(request);
    if (bytes) postMessage({ bytes } satisfies Reply, { transfer: [bytes.buffer] });
    else postMessage({ lacksTerraform: true } satisfies Reply);
  } catch (error) {
    postMessage({ crash: String(error) } satisfies Reply);
  }
}

addEventListener("message", (event: MessageEvent<Call>) => void answer(event.data));
