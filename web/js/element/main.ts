// `embed.js`: defines `<skewlab-playground>`, and turns fenced `skewlab` code blocks into it.
import { lendFiles } from "../lending";
import { upgradeCodeBlocks } from "./code-blocks";
import { SkewlabPlayground, TAG } from "./playground";

const script = document.currentScript;
if (!(script instanceof HTMLScriptElement)) throw new Error("Load Skewlab's embed.js with a script tag that is not a module.");
SkewlabPlayground.site = new URL(script.dataset.site?.replace(/(?<!\/|\.html)$/, "/") ?? ".", script.src).href;

function start(): void {
  // A page may well load the script twice: once from its theme, and once in a pasted snippet.
  if (customElements.get(TAG)) return;
  lendFiles();
  customElements.define(TAG, SkewlabPlayground);
  upgradeCodeBlocks();
}

// An element's inline scenario is whole only once the page has been parsed.
if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
else start();
