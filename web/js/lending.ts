// The frames of one page download each file once. One window keeps the files: the host, if it runs `embed.js`, or
// else one of the frames. This is the lender's side, and `borrowing.ts` is the frames'.

/** What `<skewlab-playground>` names its frame, to say that the host is the lender. */
export const LENT_BY_HOST = "skewlab-playground";

/** What a frame asks the lender, with a port for the rest. */
export interface Wanted {
  skewlab: "file";
  url: string;
}

/**
 * The lender tells one frame to `download`. That frame says how many bytes it has, and at last sends them all, which
 * the lender passes on. A frame that has `gone` wants nothing more, and leaves its download to the next.
 */
export type Word = "download" | "gone" | number | Uint8Array<ArrayBuffer>;

interface Kept {
  /** The first is downloading. */
  askers: MessagePort[];
  bytes?: Uint8Array<ArrayBuffer>;
}

function hear(file: Kept, from: MessagePort, word: Word): void {
  const others = file.askers.filter((asker) => asker !== from);
  if (word === "gone") {
    if (file.askers[0] === from) others[0]?.postMessage("download" satisfies Word);
    file.askers = others;
    return;
  }
  for (const other of others) other.postMessage(word);
  if (word instanceof Uint8Array) [file.bytes, file.askers] = [word, []];
}

export function lendFiles(): void {
  const files = new Map<string, Kept>();
  addEventListener("message", ({ data, ports: [port] }: MessageEvent<Partial<Wanted> | null>) => {
    if (data?.skewlab !== "file" || !data.url || !port) return;
    const file = files.get(data.url) ?? { askers: [] };
    files.set(data.url, file);
    if (file.bytes) return port.postMessage(file.bytes satisfies Word);
    port.onmessage = (event: MessageEvent<Word>) => hear(file, port, event.data);
    if (file.askers.push(port) === 1) port.postMessage("download" satisfies Word);
  });
}
