// What a reader has done of the lessons, and the lessons that this browser was given. It is apart from the drafts, so that a lesson never pushes one out.
import { fingerprintOf } from "./fingerprint";
import { framed } from "./options";

const FINISHED_KEY = "skewlab.finished.v1";
const ATTEMPTS_KEY = "skewlab.attempts.v1";
const LINKED_KEY = "skewlab.linked.v1";
const OWN_LESSONS_KEY = "skewlab.own-lessons.v1";
const NAME_KEY = "skewlab.name.v1";
const ATTEMPTS_KEPT = 40;

export interface SavedAttempt {
  /** The lesson's id, or its fingerprint if it is not hosted. */
  lesson: string;
  /** Of the lesson's file. An attempt at an earlier version of it is not resumed. */
  fingerprint: string;
  text: string;
  /** For each step, the choice made, from 1, or 0 for none. */
  predictions: number[];
  /** How many steps have been read to their end. */
  readPast: number;
}

/** Lists that storage did not take: it is refused or full, or the page is in a frame, which keeps nothing. */
const unstored = new Map<string, unknown[]>();

function read<T>(key: string): T[] {
  try {
    const list: unknown = unstored.get(key) ?? (framed ? [] : JSON.parse(localStorage.getItem(key) ?? "[]"));
    return Array.isArray(list) ? (list as T[]) : [];
  } catch {
    return [];
  }
}

function write(key: string, list: unknown[]): void {
  unstored.set(key, list);
  if (framed) return;
  try {
    localStorage.setItem(key, JSON.stringify(list));
    unstored.delete(key);
  } catch {
    // It then lasts as long as the page.
  }
}

const attempts = (): SavedAttempt[] => read<SavedAttempt>(ATTEMPTS_KEY);

export const isFinished = (id: string): boolean => read<string>(FINISHED_KEY).includes(id);

export const isStarted = (id: string): boolean => attempts().some(({ lesson }) => lesson === id);

export function markFinished(id: string): void {
  if (!isFinished(id)) write(FINISHED_KEY, [...read<string>(FINISHED_KEY), id]);
}

/** What this page last read or wrote of the open lesson's attempt. Another tab may have gone on since. */
let known = "";

const summary = (fingerprint: string, attempt?: SavedAttempt): string =>
  JSON.stringify([fingerprint, attempt?.text, attempt?.predictions, attempt?.readPast]);

export function savedAttempt(source: string): SavedAttempt | undefined {
  const fingerprint = fingerprintOf(source);
  const found = attempts().find((attempt) => attempt.fingerprint === fingerprint);
  // Attempts that release 0.1.0 stored have no `readPast`.
  const attempt = found && { ...found, readPast: (found.readPast as number | undefined) ?? 0 };
  known = summary(fingerprint, attempt);
  return attempt;
}

/** With no text, the reader is back at the start and there is nothing to keep. A tab in which nothing was done writes nothing. */
export function saveAttempt(id: string | undefined, source: string, text: string | undefined, predictions: Uint32Array, readPast: number): void {
  const fingerprint = fingerprintOf(source);
  const lesson = id ?? fingerprint;
  const others = attempts().filter((attempt) => attempt.lesson !== lesson && attempt.fingerprint !== fingerprint);
  const own = text === undefined ? [] : [{ lesson, fingerprint, text, predictions: [...predictions], readPast }];
  if (summary(fingerprint, own[0]) === known) return;
  known = summary(fingerprint, own[0]);
  write(ATTEMPTS_KEY, [...own, ...others].slice(0, ATTEMPTS_KEPT));
}

/** The name last handed in under. */
export const keptName = (): string => read<string>(NAME_KEY)[0] ?? "";

export const keepName = (name: string): void => write(NAME_KEY, [name]);

export function forgetProgress(): void {
  for (const key of [FINISHED_KEY, ATTEMPTS_KEY, NAME_KEY]) write(key, []);
}

/** A lesson that came by link. */
export interface Linked {
  /** Its fingerprint, under which its progress is kept. */
  id: string;
  fragment: string;
  title: Record<string, string>;
}

export const linkedLessons = (): Linked[] => read<Linked>(LINKED_KEY);

export function keepLinked(source: string, fragment: string, [en = "", hant = "", hans = ""]: string[]): void {
  const id = fingerprintOf(source);
  if (framed || linkedLessons().some((lesson) => lesson.id === id)) return;
  write(LINKED_KEY, [...linkedLessons(), { id, fragment, title: { en, "zh-Hant": hant, "zh-Hans": hans } }]);
}

export const forgetLinked = (id: string): void => write(LINKED_KEY, linkedLessons().filter((lesson) => lesson.id !== id));

/** A lesson's file that a trainer gave, to mark hand-ins against. */
export interface OwnLesson {
  id: string;
  text: string;
}

export const ownLessons = (): OwnLesson[] => read<OwnLesson>(OWN_LESSONS_KEY);

export const keepOwnLessons = (lessons: OwnLesson[]): void => write(OWN_LESSONS_KEY, lessons);
