// A frame's side of `lending.ts`. The browser's cache would not do: it is off for sandboxed frames, and may be told to
// keep nothing.
import { findLender } from "./lender";
import type { Wanted, Word } from "./lending";

/** How often the frame that downloads says so, and how long the others put up with silence. */
const BEAT_MILLIS = 250;
const PATIENCE_MILLIS = 10_000;

/** Another frame's bytes are taken only if they can be checked, which browsers allow on HTTPS and on localhost. */
export const canBorrow = top !== self && isSecureContext;

/** The host is not to be trusted with the code that runs on Skewlab's origin. */
async function isGenuine(bytes: Uint8Array<ArrayBuffer>, sha256: string): Promise<boolean> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return btoa(String.fromCharCode(...digest)) === sha256;
}

/** One file, which this frame either gets from another or downloads for them all. */
export class Loan {
  readonly #port: MessagePort;

  constructor(url: string) {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    void findLender().then((lender) => lender.postMessage({ skewlab: "file", url } satisfies Wanted, "*", [port2]));
    addEventListener("pagehide", () => this.#say("gone"));
  }

  #say(word: Word): void {
    this.#port.postMessage(word);
  }

  /** Resolves to nothing if this frame has to download the file itself. */
  async borrow(sha256: string, onProgress: (bytes: number) => void): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const last = await new Promise<unknown>((resolve) => {
      let silence = setTimeout(resolve, PATIENCE_MILLIS);
      this.#port.onmessage = ({ data }: MessageEvent<Word>) => {
        clearTimeout(silence);
        if (typeof data !== "number") return resolve(data);
        silence = setTimeout(resolve, PATIENCE_MILLIS);
        onProgress(data);
      };
    });
    this.#port.onmessage = null;
    const bytes = last instanceof Uint8Array ? (last as Uint8Array<ArrayBuffer>) : undefined;
    return bytes && (await isGenuine(bytes, sha256)) ? bytes : undefined;
  }

  /** Keeps the others told of this frame's download, and gives them the file. */
  lend(download: Promise<Blob>, progress: () => number): void {
    const beat = setInterval(() => this.#say(progress()), BEAT_MILLIS);
    download
      .then(async (file) => this.#say(new Uint8Array(await file.arrayBuffer())))
      .catch(() => this.#say("gone"))
      .finally(() => clearInterval(beat));
  }
}
