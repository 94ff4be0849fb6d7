// The ways in which hand-ins reach the trainer's page: dropped, picked or pasted.
import { listFiles, textOf } from "../folders";
import { format } from "../host";
import { h } from "../h";
import { button } from "../share/dom";
import type { Sent } from "./roll";

/** In bytes, as for any text in the page. */
const LIMIT = 64 * 2 ** 20;

/** Gets what was sent, once that has been read. */
export type Take = (sent: Promise<Sent[]>) => void;

async function sent(name: string, file: Blob): Promise<Sent> {
  const text = await textOf("", file.slice(0, LIMIT));
  if (text !== undefined && file.size > LIMIT) throw new Error(`${name}: ${format("page-text-limit", { limit: LIMIT / 2 ** 20 })}`);
  // The engine knows by this character that it is no text.
  return [name, text ?? "\0"];
}

/** With archives unpacked, and without hidden files. */
async function read(chosen: (FileSystemEntry | File)[]): Promise<Sent[]> {
  const files = [...(await listFiles(chosen, LIMIT))].filter(([path]) => !/(^|\/)\./.test(path));
  const all: Sent[] = [];
  for (const [path, file] of files.sort(([one], [other]) => (one < other ? -1 : 1))) all.push(await sent(path, file));
  return all;
}

let pastes = 0;
const pasted = (text: string): Promise<Sent[]> => Promise.resolve([[format("class-pasted", { number: ++pastes }), text]]);

/** It is emptied once its event is over. */
function carried(data: DataTransfer): Promise<Sent[]> {
  const text = data.getData("text/plain");
  // A sheet puts a picture of its cells beside their text.
  if (data.files.length === 0 || text.includes("hand-in.v")) return pasted(text);
  return read([...data.items].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []));
}

export function picker(label: string, take: Take, properties: Partial<HTMLInputElement> = {}): HTMLElement[] {
  const onchange = (): void => {
    take(read([...(input.files ?? [])]));
    // So that the same file can be picked again.
    input.value = "";
  };
  const input = h("input", { type: "file", multiple: true, hidden: true, onchange, ...properties });
  return [button(label, () => input.click()), input];
}

/** Until `signal`, it also takes what is dropped or pasted anywhere, for as long as it is in the page. */
export function intake(take: Take, signal: AbortSignal): HTMLElement {
  const field = h("textarea", { rows: 2, wrap: "off", spellcheck: false, required: true, placeholder: format("class-paste"), ariaLabel: format("class-paste") });
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    take(pasted(field.value));
    field.value = "";
  };
  const box = h(
    "div",
    { className: "class-intake" },
    h("p", {}, h("span", {}, format("class-drop")), ...picker(format("class-choose-files"), take), ...picker(format("class-choose-folder"), take, { webkitdirectory: true })),
    h("form", { onsubmit }, field, h("button", { className: "button" }, format("class-add-links"))),
  );
  /** Before the playground hears of it, which would open the files as a scenario. */
  const hear = <Name extends "dragover" | "dragleave" | "drop" | "paste">(name: Name, act: (event: WindowEventMap[Name]) => void): void => {
    const listener = (event: WindowEventMap[Name]): void => {
      if (!box.isConnected || (name === "paste" && event.target === field)) return;
      event.preventDefault();
      event.stopPropagation();
      box.classList.toggle("class-intake-over", name === "dragover");
      act(event);
    };
    addEventListener(name, listener, { capture: true, signal });
  };
  for (const name of ["dragover", "dragleave"] as const) hear(name, () => undefined);
  hear("drop", ({ dataTransfer }) => dataTransfer && take(carried(dataTransfer)));
  hear("paste", ({ clipboardData }) => clipboardData && take(carried(clipboardData)));
  return box;
}
