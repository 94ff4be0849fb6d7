// Fenced `skewlab` blocks, as Markdown tools write them into HTML.
import { viewEntries, viewOf } from "../view";
import { TAG } from "./playground";

const NAMED = "code.language-skewlab, pre.skewlab > code, .language-skewlab code, pre[lang=skewlab] > code";
/** Tools disagree on what may follow a fence's language, so options go in a comment on the first line. */
const OPTIONS = /^\s*#\s*skewlab:(.*)(\n|$)/;

function upgrade(code: Element): void {
  const block = code.closest("div.language-skewlab, div.highlight") ?? code.closest("pre");
  const text = code.textContent ?? "";
  // A highlighter that does not know the language leaves no trace of it, and then the comment marks the block.
  if (!block || block.closest(TAG) || !(code.matches(NAMED) || OPTIONS.test(text))) return;
  const words = (OPTIONS.exec(text)?.[1] ?? "").replace(/\s*([,=])\s*/g, "$1").replace(/["']/g, "");
  const pairs = new URLSearchParams(words.trim().replace(/\s+/g, "&"));
  const element = document.createElement(TAG);
  for (const [name, value] of viewEntries(viewOf((key) => pairs.get(key)))) element.setAttribute(name, value);
  for (const name of ["src", "lesson", "link", "height"]) {
    const value = pairs.get(name);
    if (value) element.setAttribute(name, value);
  }
  element.append(Object.assign(document.createElement("pre"), { textContent: text.replace(OPTIONS, "") }));
  block.replaceWith(element);
}

/** Also upgrades blocks that come later, as on sites that change pages without loading them. */
export function upgradeCodeBlocks(): void {
  const upgradeAll = (): void => document.querySelectorAll("pre > code").forEach(upgrade);
  upgradeAll();
  new MutationObserver(upgradeAll).observe(document.body, { childList: true, subtree: true });
}
