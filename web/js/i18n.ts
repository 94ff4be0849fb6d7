// The reader's language: which one it is, and its messages, which are fetched and formatted with Fluent.
import { FluentBundle, FluentResource, type FluentVariable } from "@fluent/bundle";

import type { Built } from "./built";
import { readBuilt, wording } from "./files";

declare const BUILT: Built;

const KEY = "skewlab.language.v1";
const LANGUAGES = ["en", "zh-Hant", "zh-Hans"] as const;
type Language = (typeof LANGUAGES)[number];

/** Ours for a BCP 47 tag. Chinese goes by script, which `maximize` infers from the region: zh-TW is zh-Hant. */
function languageFor(tag: string | null): Language | undefined {
  try {
    const { language, script } = new Intl.Locale(tag ?? "").maximize();
    return LANGUAGES.find((ours) => ours === language || ours === `${language}-${script}`);
  } catch {
    return undefined;
  }
}

function remembered(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** The address's `lang`, then the reader's last choice, then the browser's languages, then English. */
function preferred(): Language {
  const forced = [location.hash, location.search].map((part) => new URLSearchParams(part.slice(1)).get("lang"));
  return [...forced, remembered(), ...navigator.languages].map(languageFor).find(Boolean) ?? "en";
}

let bundle: FluentBundle;

function speak(language: Language, messages: string): void {
  // No language here runs right to left, and isolation marks would end up in names that people copy.
  bundle = new FluentBundle(language, { useIsolating: false });
  bundle.addResource(new FluentResource(messages));
  document.documentElement.lang = language;
}

wording.lost = (name) => format("page-file-lost", { name });
speak(preferred(), BUILT.earlyMessages[preferred()] ?? "");

const use = async (language: Language): Promise<void> => speak(language, await readBuilt(`locales/${language}.txt`));

/** Until this resolves, there are only the messages that `web/build/main.ts` lists as early. */
export const loadMessages = (): Promise<void> => use(preferred()).catch(() => use("en"));

export const language = (): string => bundle.locales[0] ?? "en";

/** Rejects, and changes nothing, if the messages cannot be fetched. */
export async function chooseLanguage(tag: string): Promise<void> {
  await use(languageFor(tag) ?? "en");
  try {
    localStorage.setItem(KEY, language());
  } catch {
    // Without storage, the choice lasts as long as the page.
  }
}

export function format(id: string, variables: Record<string, FluentVariable> = {}): string {
  const pattern = bundle.getMessage(id)?.value;
  const faults: Error[] = pattern ? [] : [new Error("no such message")];
  const text = pattern ? bundle.formatPattern(pattern, variables, faults) : id;
  for (const fault of faults) console.error(`${id}: ${fault.message}`);
  return text;
}

/** `a, b and c`. British English leaves out the last comma, as the command line does. */
export function formatList(items: string[]): string {
  const list = new Intl.ListFormat(language() === "en" ? "en-GB" : language()).format(items);
  // The messages keep a space between Chinese and Latin letters, and Intl's "and" brings none.
  return list.replace(/(?<=\w)(?=和)|(?<=和)(?=\w)/g, " ");
}
