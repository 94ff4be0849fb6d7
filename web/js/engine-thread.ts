// The Web Worker. It answers each request in turn, and reports a crash in place of the answer.
import init, { handle } from "./skewlab-worker.js";

export type Reply = { bytes: Uint8Array } | { crash: string };

const ready = init();

async function answer(request: Uint8Array): Promise<void> {
  try {
    await ready;
    const bytes = handle(request);
    postMessage({ bytes } satisfies Reply, { transfer: [bytes.buffer] });
  } catch (error) {
    postMessage({ crash: String(error) } satisfies Reply);
  }
}

addEventListener("message", (event: MessageEvent<Uint8Array>) => void answer(event.data));
