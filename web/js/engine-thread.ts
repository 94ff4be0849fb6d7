// The Web Worker. It answers each request in turn, and reports a crash in place of the answer.
import init, { handle } from "./skewlab-worker.js";

export type Reply = { bytes: Uint8Array } | { crash: string };

let engine = init().then(() => handle);

/** Terraform is a large part of the engine, so the build that has it is fetched only once a scenario uses it. */
async function withTerraform(): Promise<typeof handle> {
  const full = await import("./skewlab-worker-terraform.js");
  await full.default();
  return full.handle;
}

async function answer(request: Uint8Array): Promise<void> {
  try {
    let bytes = (await engine)(request);
    if (!bytes) {
      engine = withTerraform();
      bytes = (await engine)(request);
    }
    if (!bytes) throw new Error("it was built without Terraform");
    postMessage({ bytes } satisfies Reply, { transfer: [bytes.buffer] });
  } catch (error) {
    postMessage({ crash: String(error) } satisfies Reply);
  }
}

addEventListener("message", (event: MessageEvent<Uint8Array>) => void answer(event.data));
