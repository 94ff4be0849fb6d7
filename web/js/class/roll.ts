// The hand-ins that this tab has been given, the lessons that they are held to, and their marks.
import { format, keepOwnLessons, language, linkedCourse, ownLessons, readCourses } from "../host";
import { Helper, say, sentences, type Encode, type Entry, type HandIn, type Marks, type Origin, type Outline, type Result, type Table } from "./protocol";

const KEY = "skewlab.hand-ins.v1";
/** How long one replay may take. */
const PATIENCE_SECONDS = 20;

/** A file's name and its text. */
export type Sent = [string, string];

function restored(): Entry[] {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "[]") as Entry[];
  } catch {
    return [];
  }
}

export class Roll {
  /** As they were found, with no marks. A row's address is its place here. */
  found = restored();
  /** Those of the site's lessons that could not be read. */
  faults: string[] = [];
  readonly #helper: Helper;
  /** It is stopped when a replay runs away, so nothing else is asked of it. */
  readonly #marker: Helper;
  readonly #outlines = new Map<string, Result<Outline>>();
  /** With the text of the lesson that they are against. */
  readonly #marks = new WeakMap<HandIn, [string, Partial<Marks>]>();

  constructor(encode: Encode) {
    [this.#helper, this.#marker] = [new Helper(encode), new Helper(encode)];
  }

  /** Gives the place of the last that was found. One that is there already, from the same source, is not added again. */
  async add(files: Sent[]): Promise<number> {
    const entries: Entry[] = [];
    for (const [file, text] of files) entries.push(...(await this.#helper.ask("search", { file, text })));
    const known = this.found.map((entry) => JSON.stringify(entry));
    const places = entries.map((entry) => {
      const at = known.indexOf(JSON.stringify(entry));
      return at >= 0 ? at : this.found.push(entry) - 1;
    });
    this.#keep();
    return places.at(-1) ?? -1;
  }

  clear(): void {
    this.found = [];
    this.#keep();
  }

  #keep(): void {
    try {
      // So that a list which does not fit leaves no earlier one behind.
      sessionStorage.removeItem(KEY);
      sessionStorage.setItem(KEY, JSON.stringify(this.found));
    } catch {
      // The table then lasts as long as the page.
    }
  }

  async #outline(id: string, origin: Origin, text: string): Promise<Result<Outline>> {
    const key = `${origin} ${id} ${text}`;
    const outline = this.#outlines.get(key) ?? (await this.#helper.ask("outline", { id, origin, text }));
    this.#outlines.set(key, outline);
    return outline;
  }

  /** It takes the place of an earlier file of its name. Rejects if it is no lesson. */
  async addLesson([name, text]: Sent): Promise<void> {
    const id = name.replace(/\.\w+$/, "");
    const outline = await this.#outline(id, "given", text);
    if ("Err" in outline) throw new Error(format("lesson-broken", { name, fault: say(outline.Err) }));
    keepOwnLessons([{ id, text }, ...ownLessons().filter((lesson) => lesson.id !== id)]);
  }

  /** The trainer's own, those of the site that a hand-in names, and those on the course page. */
  async lessons(): Promise<Outline[]> {
    const faults: string[] = [];
    const noted = ({ message }: Error): [] => (faults.push(message), []);
    const named = new Set(this.found.flatMap(({ handIn }) => (handIn ? [handIn.lesson.id, handIn.lesson.name] : [])));
    const courses = named.size > 0 ? await readCourses().catch(noted) : [];
    const hosted = courses.flatMap((course) => course.lessons).filter(({ id }) => named.has(id) || named.has(id.replace(/.*\//, "")));
    const outlines = await Promise.all([
      ...ownLessons().map(({ id, text }) => this.#outline(id, "given", text)),
      ...hosted.map((listed) => listed.read().then((text) => this.#outline(listed.id, "site", text), noted)),
      ...(linkedCourse()?.lessons ?? []).map(({ href }) => this.#outline("", "linked", href)),
    ]);
    this.faults = faults;
    return outlines.flatMap((outline) => ("Ok" in outline ? [outline.Ok] : []));
  }

  choose(handIn: HandIn, lessons: Outline[]): Promise<{ lesson: number; choices: number[] } | null> {
    return this.#helper.ask("choose", { handIn, lessons });
  }

  /** Each entry with its lesson, and its marks if they are known. Those that lack them are also listed by their places. */
  async entries(lessons: Outline[]): Promise<[Entry[], Set<number>]> {
    const due = new Set<number>();
    const placed = this.found.map(async (entry, at): Promise<Entry> => {
      const chosen = entry.handIn && (await this.choose(entry.handIn, lessons));
      if (!entry.handIn || !chosen) return entry;
      const [text, marks] = this.#marks.get(entry.handIn) ?? [];
      if (marks && text === lessons[chosen.lesson]?.text) return { ...entry, lesson: chosen.lesson, marks };
      due.add(at);
      return { ...entry, lesson: chosen.lesson };
    });
    return [await Promise.all(placed), due];
  }

  /** Never rejects: a replay that runs away, or kills its worker, costs only its own verdict. */
  async mark(handIn: HandIn, lesson: Outline): Promise<Partial<Marks>> {
    let id = "class-crashed";
    const timer = setTimeout(() => {
      id = "class-ran-away";
      this.#marker.stop();
    }, PATIENCE_SECONDS * 1000);
    const stopped = (): Partial<Marks> => ({ notes: [{ id, args: [["seconds", { Number: PATIENCE_SECONDS }]] }] });
    const marks = await this.#marker.ask("mark", { handIn, lesson }).catch(stopped);
    clearTimeout(timer);
    this.#marks.set(handIn, [lesson.text, marks]);
    return marks;
  }

  /** Gives back the memory that the replays took. */
  rest(): void {
    this.#marker.stop();
  }

  table(entries: Entry[], lessons: Outline[]): Promise<Table> {
    return this.#helper.ask("table", { entries, lessons, language: language() });
  }

  csv({ sheet }: Table): Promise<string> {
    return this.#helper.ask("csv", sheet.map((row) => row.map((cell) => (typeof cell === "number" ? cell : sentences(cell)))));
  }
}
