// Which window keeps the files for the frames of this one's page. See `lending.ts`.
import { lendFiles, LENT_BY_HOST } from "./lending";

/** How long a sandboxed frame waits to hear from the others. Those that are not Skewlab's never answer. */
const ROLL_CALL_MILLIS = 300;

type Frame = Window & { lendsSkewlabFiles?: true };

const siblings = (): Frame[] => Array.from({ length: parent.length }, (_, index) => parent[index] ?? window).filter((frame) => frame !== window);

function lends(frame: Frame): boolean {
  try {
    return frame.lendsSkewlabFiles === true;
  } catch {
    // It is of another origin.
    return false;
  }
}

/** Frames of one origin can look at each other. */
function firstToAsk(): Window {
  const found = [...siblings(), window].find(lends);
  if (found) return found;
  lendFiles();
  return Object.assign(window, { lendsSkewlabFiles: true });
}

/** Sandboxed frames cannot, so each asks the others when they began, and all choose the earliest. */
async function eldest(): Promise<Window> {
  const began = Date.now() + Math.random();
  let found: [frame: Window, began: number] = [window, began];
  lendFiles();
  addEventListener("message", ({ data, ports }: MessageEvent<{ skewlab?: string } | null>) => {
    if (data?.skewlab === "began") ports[0]?.postMessage(began);
  });
  const ask = (frame: Window): Promise<void> =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }: MessageEvent<number>) => {
        if (data < found[1]) found = [frame, data];
        resolve();
      };
      frame.postMessage({ skewlab: "began" }, "*", [port2]);
      setTimeout(resolve, ROLL_CALL_MILLIS);
    });
  await Promise.all(siblings().map(ask));
  return found[0];
}

let elected: Promise<Window> | undefined;

export async function findLender(): Promise<Window> {
  if (window.name === LENT_BY_HOST) return parent;
  if (origin !== "null") return firstToAsk();
  return (elected ??= eldest());
}
