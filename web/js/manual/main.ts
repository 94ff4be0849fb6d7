// The manual's only script: the playground's theme, and the search.
import { h } from "../h";
import type { Section } from "./section";

const MOST_FOUND = 12;
/** In characters, around the first word found. */
const [BEFORE, AFTER] = [40, 110];

try {
  Object.assign(document.documentElement.dataset, { theme: localStorage.getItem("skewlab.theme.v1") ?? "" });
} catch {
  // Without storage, the system's theme stands.
}

/** Every word has to be there. One in a heading counts for most. */
function score({ title, heading, text }: Section, words: string[]): number {
  const weight = (word: string): number =>
    20 * Number(heading.toLowerCase().includes(word)) + 3 * Number(title.toLowerCase().includes(word)) + Math.min(text.toLowerCase().split(word).length - 1, 5);
  const weights = words.map(weight);
  return weights.includes(0) ? 0 : weights.reduce((sum, each) => sum + each, 0);
}

function result({ page, title, anchor, heading, text }: Section, word: string): HTMLElement {
  const at = Math.max(text.toLowerCase().indexOf(word) - BEFORE, 0);
  const excerpt = `${at > 0 ? "…" : ""}${text.slice(at, at + BEFORE + AFTER)}…`;
  const name = heading === title ? title : `${title} › ${heading}`;
  return h("li", {}, h("a", { href: `${page}#${anchor}` }, h("b", {}, name), h("small", {}, excerpt)));
}

let sections: Section[] | undefined;

async function search(field: HTMLInputElement): Promise<HTMLElement[]> {
  sections ??= (await (await fetch("sections.json")).json()) as Section[];
  const words = field.value.toLowerCase().split(/\s+/).filter(Boolean);
  if (!words[0]) return [];
  const found = sections.map((section) => ({ section, points: score(section, words) })).filter(({ points }) => points > 0);
  const best = found.sort((one, other) => other.points - one.points).slice(0, MOST_FOUND);
  return best.length > 0 ? best.map(({ section }) => result(section, words[0] ?? "")) : [h("li", {}, "Nothing found.")];
}

addEventListener("DOMContentLoaded", () => {
  const [field, list] = [document.querySelector("input"), document.querySelector(".found")];
  if (!field || !list) return;
  const failed = (): HTMLElement[] => [h("li", {}, "The search could not be loaded.")];
  field.oninput = async () => list.replaceChildren(...(await search(field).catch(failed)));
  field.onkeydown = ({ key }) => void (key === "Enter" && list.querySelector("a")?.click());
  addEventListener("click", ({ target }) => target === field || list.replaceChildren());
  addEventListener("keydown", ({ key }) => key === "Escape" && list.replaceChildren());
  const [contents, current] = [document.querySelector("nav"), document.querySelector<HTMLElement>("[aria-current]")];
  if (contents && current) contents.scrollTop = current.offsetTop - contents.clientHeight / 4;
});
