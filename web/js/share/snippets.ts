// What to paste into another page.
import { viewEntries, viewSuffix, type View } from "../view";

export interface Embedded {
  /** The page's address, with no fragment. */
  address: string;
  fragment: string;
  /** What the fragment holds, if that is to be written out. */
  text: string | undefined;
  title: string;
  view: View;
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const escaped = (text: string, marks = /[&<>"]/g): string => text.replace(marks, (mark) => ENTITIES[mark] ?? mark);

export const url = ({ address, fragment, view }: Embedded): string => `${address}#${fragment}${viewSuffix(view)}`;

const script = ({ address }: Embedded): string => `<script defer src="${escaped(new URL("embed.js", address).href)}"></script>`;

function settings({ fragment, text, view }: Embedded): [string, string][] {
  const lesson = new URLSearchParams(fragment).get("lesson");
  const source: [string, string][] = text === undefined ? [lesson === null ? ["link", fragment] : ["lesson", lesson]] : [];
  return [...source, ...viewEntries(view)];
}

export function iframe(embedded: Embedded): string {
  return `<iframe title="${escaped(embedded.title)}" width="100%" height="720" loading="lazy"\n  src="${escaped(url(embedded))}"></iframe>`;
}

export function element(embedded: Embedded): string {
  const attributes = [["title", embedded.title] as const, ...settings(embedded)].map(([name, value]) => ` ${name}="${escaped(value)}"`);
  const inline = embedded.text === undefined ? "" : `<pre>\n${escaped(embedded.text.trimEnd(), /[&<]/g)}\n</pre>`;
  return `${script(embedded)}\n<skewlab-playground${attributes.join("")}>${inline}</skewlab-playground>`;
}

export function markdown(embedded: Embedded): string {
  const words = settings(embedded).map(([name, value]) => `${name}=${value.replace(/[\s&%+"']/g, encodeURIComponent)}`);
  const lines = [["# skewlab:", ...words].join(" "), embedded.text?.trimEnd()].filter(Boolean).join("\n");
  // Longer than any run of backticks inside it.
  const fence = (lines.match(/`{3,}/g) ?? []).reduce((longest, run) => (run.length < longest.length ? longest : `${run}\``), "```");
  return `${script(embedded)}\n\n${fence}skewlab\n${lines}\n${fence}`;
}
