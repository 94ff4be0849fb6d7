// What stands in for CodeMirror until it has loaded: the first lines of the text, laid out and coloured alike.
import { afterFirstView } from "./first-view";

/** More than a screen holds. */
const MOST_LINES = 120;
const MOST_CHARACTERS = 20_000;
/** Each group is a kind of token, in the order of {@link CLASSES}. It need only look right at a glance. */
const TOKEN = /((?:^|\s)#.*)|("[^"]*"|'[^']*')|([\w./-]+(?=:(?:\s|$)))|(^---|[{}[\],]|[:-](?=\s|$))/g;
const CLASSES = ["tok-comment", "tok-string", "tok-propertyName", "tok-punctuation"];

function drawLine(text: string): HTMLElement {
  const line = document.createElement("div");
  // `split` gives what lies between tokens, then an entry for each group, and so on.
  text.split(TOKEN).forEach((piece: string | undefined, index) => {
    const className = CLASSES[(index % (CLASSES.length + 1)) - 1] ?? "";
    if (piece) line.append(Object.assign(document.createElement("span"), { className, textContent: piece }));
  });
  return line;
}

export function showPreview(holder: HTMLElement, text: string): void {
  const preview = Object.assign(document.createElement("div"), { className: "editor-preview", tabIndex: -1 });
  preview.append(...text.slice(0, MOST_CHARACTERS).split("\n", MOST_LINES).map(drawLine));
  holder.replaceChildren(preview);
}

/** Resolves when the reader first does anything, or points at an editor, or else once the first view is up. */
export const editorWanted = new Promise<void>((resolve) => {
  void afterFirstView.then(resolve);
  for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => resolve(), { once: true, capture: true });
  const onPoint = (event: Event): void => {
    if (!(event.target as Element).closest(".editor")) return;
    removeEventListener("pointerover", onPoint);
    resolve();
  };
  addEventListener("pointerover", onPoint);
});
