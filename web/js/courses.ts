// The hosted lessons, as `lessons/index.json` lists them. Trainers edit that file, so its faults are named.
import { readText, Unread } from "./files";
import { format, language } from "./i18n";
import { linkedLessons } from "./progress";

const INDEX = "lessons/index.json";

type Words = Record<string, string>;

const read = (path: string): Promise<string> =>
  readText(path).catch((error: unknown) => {
    throw error instanceof Unread ? new Error(format("lesson-unread", { path, why: error.why, status: String(error.status) })) : error;
  });

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

function wordsOf(value: unknown, where: string): Words {
  if (value === undefined) return {};
  if (typeof value === "string") return { en: value };
  if (isRecord(value) && Object.values(value).every((text) => typeof text === "string")) return value as Words;
  throw new Error(`${where} must be a string, or an object with a string for each language`);
}

function listOf(value: unknown, where: string): unknown[] {
  if (Array.isArray(value)) return value;
  throw new Error(`${where} must be a list`);
}

/** In the reader's language, or else in its other script, or else in any, as a lesson's own words are. */
function pick(words: Words): string | undefined {
  const near = language() === "en" ? [] : ["zh-Hant", "zh-Hans"];
  return [language(), ...near, "en", ...Object.keys(words)].map((tag) => words[tag]).find(Boolean);
}

export class Listed {
  readonly #file: string;
  #title: Words;

  constructor(entry: unknown, where: string) {
    const { file, title } = isRecord(entry) ? entry : { file: entry, title: undefined };
    if (typeof file !== "string") throw new Error(`${where} must be a file's name, or an object with "file"`);
    this.#file = file;
    this.#title = wordsOf(title, `${where}.title`);
  }

  /** Its name in links and in the reader's progress. */
  get id(): string {
    return this.#file.replace(/\.ya?ml$/, "");
  }

  get title(): string | undefined {
    return pick(this.#title);
  }

  get href(): string {
    return `#lesson=${encodeURIComponent(this.id)}`;
  }

  /** For a lesson that the index gives no title: that of its file, in the page's language. */
  entitle(title: string): void {
    this.#title = { [language()]: title };
  }

  read(): Promise<string> {
    return read(`lessons/${this.#file.split("/").map(encodeURIComponent).join("/")}`);
  }
}

export class Course {
  readonly lessons: Listed[];
  readonly #title: Words;
  readonly #summary: Words;

  constructor(entry: unknown, where: string) {
    if (!isRecord(entry)) throw new Error(`${where} must be an object`);
    this.#title = wordsOf(entry.title ?? entry.name, `${where}.title`);
    this.#summary = wordsOf(entry.summary, `${where}.summary`);
    this.lessons = listOf(entry.lessons, `${where}.lessons`).map((lesson, at) => new Listed(lesson, `${where}.lessons[${at}]`));
    if (!this.title) throw new Error(`${where} needs a "title"`);
  }

  get title(): string | undefined {
    return pick(this.#title);
  }

  get summary(): string | undefined {
    return pick(this.#summary);
  }
}

/** As a {@link Course}, of lessons that open by their own links. */
interface LinkedCourse {
  title: string;
  summary: string;
  lessons: { id: string; title: string; href: string; isLinked: true }[];
}

/** Nothing if no lesson has come by link. */
export function linkedCourse(): LinkedCourse | undefined {
  const lessons = linkedLessons().map(({ id, title, fragment }) => ({ id, title: pick(title) ?? format("page-untitled"), href: `#${fragment}`, isLinked: true as const }));
  return lessons.length > 0 ? { title: format("course-linked"), summary: format("course-linked-summary"), lessons } : undefined;
}

export async function readCourses(): Promise<Course[]> {
  const text = await read(INDEX);
  try {
    const index: unknown = JSON.parse(text);
    if (!isRecord(index) || index.version !== 1) throw new Error('it must be an object with "version": 1');
    return listOf(index.courses, "courses").map((course, at) => new Course(course, `courses[${at}]`));
  } catch (error) {
    throw new Error(`${INDEX}: ${(error as Error).message}`, { cause: error });
  }
}
