// A scenario's title, read without the engine. It is loaded only for a link.
import { FAILSAFE_SCHEMA, load } from "js-yaml";

/** In characters. A link can unpack to a thousand times its length, and the title is not worth a wait. */
const MOST_READ = 2_000_000;
const LONGEST_TITLE = 300;

/** What `spec.title` may be. */
type Words = string | Record<string, unknown> | null;

function wordsIn(document: string): Words | undefined {
  try {
    const object = load(document, { schema: FAILSAFE_SCHEMA, json: true }) as { kind?: unknown; spec?: { title?: Words } } | null;
    return object?.kind === "Scenario" ? object.spec?.title : undefined;
  } catch {
    return undefined;
  }
}

/** In the reader's language, or else in its other script, or else in any. */
export function titleOfText(text: string, language: string): string | undefined {
  const documents = text.slice(0, MOST_READ).split(/^(?:---|```).*$/m);
  const words = documents.filter((document) => document.includes("Scenario")).map(wordsIn).find(Boolean) ?? {};
  const near = language === "en" ? [] : ["zh-Hant", "zh-Hans"];
  const choices = typeof words === "string" ? [words] : [language, ...near, "en", ...Object.keys(words)].map((tag) => words[tag]);
  return choices.find((choice): choice is string => typeof choice === "string" && choice !== "")?.slice(0, LONGEST_TITLE);
}

/** Rejects if the link is damaged. */
export async function titleOfLink(link: string, language: string): Promise<string | undefined> {
  const base64 = link.replace(/^v1\.|&.*/gs, "").replaceAll("-", "+").replaceAll("_", "/");
  const packed = new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
  const reader = packed.stream().pipeThrough(new DecompressionStream("deflate-raw")).pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  while (text.length < MOST_READ) {
    const { value, done } = await reader.read();
    if (done) break;
    text += value;
  }
  return titleOfText(text, language);
}
