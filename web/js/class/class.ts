// The trainer's page, `#hand-ins`. It is loaded when it is first opened.
import { format, keepOwnLessons, ownLessons } from "../host";
import { h } from "../h";
import { button, download } from "../share/dom";
import { intake, picker, type Take } from "./intake";
import type { Encode } from "./protocol";
import { Roll, type Sent } from "./roll";
import { sections, type Standing } from "./table";

/** How often the table is drawn while replays are quick. */
const BETWEEN_DRAWINGS_MILLIS = 300;

let kept: Roll | undefined;
const rollOf = (encode: Encode): Roll => (kept ??= new Roll(encode));

/** The replays in hand. Those that follow wait for them, as they share a worker. */
let replaying: Promise<void> = Promise.resolve();

class Page {
  readonly leaving = new AbortController();
  readonly #alert = h("p", { className: "course-fault", role: "alert", hidden: true });
  readonly #ownLessons = h("ul");
  readonly #status = h("span", { role: "status" });
  readonly #save = button(format("class-download"), () => void this.#download(), true);
  readonly #tools = h("p", { className: "class-tools", hidden: true }, this.#status, this.#save);
  readonly #tables = h("div");
  #standing: Standing | undefined;
  /** Counts the changes, so that replays give way to a later one. */
  #changes = 0;

  constructor(private readonly roll: Roll, private readonly element: HTMLElement) {
    const take: Take = (sent) => this.change(async () => void (await roll.add(await sent)));
    const takeLessons: Take = (sent) =>
      this.change(async () => {
        for (const each of await sent) await roll.addLesson(each);
      });
    const title = h("h2", { tabIndex: -1 }, format("class-title"));
    this.#save.before(button(format("class-clear"), () => this.change(() => roll.clear())));
    element.replaceChildren(
      h("header", {}, title, h("p", {}, format("class-pitch"))),
      intake(take, this.leaving.signal),
      h("div", { className: "class-own" }, h("b", {}, format("class-own-lessons")), this.#ownLessons, ...picker(format("class-add-lesson"), takeLessons), h("small", {}, format("class-own-lessons-note"))),
      this.#alert,
      this.#tools,
      this.#tables,
    );
    title.focus({ preventScroll: true });
  }

  /** Makes a change, and brings the table up to date, whether or not that went well. */
  change(make: () => Promise<void> | void = () => undefined): void {
    const faults: string[] = [];
    const note = ({ message }: Error): void => void faults.push(message);
    const change = ++this.#changes;
    this.element.ariaBusy = "true";
    this.#save.disabled = true;
    const made = Promise.resolve().then(make).catch(note);
    const isLatest = (): boolean => change === this.#changes && !this.leaving.signal.aborted;
    replaying = Promise.all([made, replaying]).then(async () => {
      if (isLatest()) await this.#replay(isLatest).catch(note);
      this.roll.rest();
      const textContent = [...faults, ...this.roll.faults].join(" ");
      if (isLatest() || textContent) Object.assign(this.#alert, { textContent, hidden: !textContent });
      if (isLatest()) this.element.ariaBusy = null;
    });
  }

  async #replay(isLatest: () => boolean): Promise<void> {
    this.#listOwnLessons();
    const lessons = await this.roll.lessons();
    const [entries, due] = await this.roll.entries(lessons);
    const draw = async (): Promise<void> => this.#draw({ table: await this.roll.table(entries, lessons), entries, lessons, due });
    const count = due.size;
    let drawnAt = -Infinity;
    for (const [at, entry] of entries.entries()) {
      const lesson = lessons[entry.lesson ?? -1];
      if (!due.has(at) || !entry.handIn || !lesson) continue;
      if (!isLatest()) return;
      this.#status.textContent = format("class-progress", { number: count - due.size + 1, count });
      const marked = this.roll.mark(entry.handIn, lesson);
      // One that runs away must not keep those before it out of sight.
      const pause = Math.max(0, drawnAt + BETWEEN_DRAWINGS_MILLIS - performance.now());
      if (!(await Promise.race([marked, new Promise((resolve) => setTimeout(resolve, pause))]))) {
        await draw();
        drawnAt = performance.now();
      }
      entry.marks = await marked;
      due.delete(at);
    }
    await draw();
  }

  #draw(standing: Standing): void {
    this.#standing = standing;
    this.#tables.replaceChildren(...sections(standing));
    this.#tools.hidden = standing.entries.length === 0;
    this.#save.disabled = standing.due.size > 0;
    if (standing.due.size === 0) this.#status.textContent = format("class-total", { count: standing.table.sheet.length - 1 });
  }

  #listOwnLessons(): void {
    const items = ownLessons().map(({ id }) => {
      const onclick = (): void => this.change(() => keepOwnLessons(ownLessons().filter((lesson) => lesson.id !== id)));
      return h("li", {}, id, h("button", { type: "button", className: "icon-button", ariaLabel: format("course-remove", { lesson: id }), onclick }, "×"));
    });
    this.#ownLessons.replaceChildren(...items);
  }

  async #download(): Promise<void> {
    if (this.#standing) download("hand-ins.csv", "text/csv", await this.roll.csv(this.#standing.table));
  }
}

let page: Page | undefined;

export function showClass(encode: Encode, element: HTMLElement): void {
  page?.leaving.abort();
  page = new Page(rollOf(encode), element);
  page.change();
}

/** For files that were opened as any others are. */
export async function addToClass(encode: Encode, names: string[], texts: string[]): Promise<void> {
  await rollOf(encode).add(names.map((name, at): Sent => [name, texts[at] ?? ""]));
  if (document.querySelector(".class-page")) page?.change();
  else location.hash = "hand-ins";
}

/** A student's attempt, with the trainer's own copy of its lesson. */
export interface Reviewed {
  name: string;
  title: string;
  /** Empty if the lesson is not known. */
  source: string;
  attempt: string;
  choices: number[];
}

/** `route` is a hand-in's link, which joins the table, or the address of a row. */
export async function reviewed(encode: Encode, route: string): Promise<Reviewed | undefined> {
  const roll = rollOf(encode);
  const row = /^hand-in=(\d+)$/.exec(route);
  const at = row ? Number(row[1]) : await roll.add([[format("class-opened"), `#${route}`]]);
  const handIn = roll.found[at]?.handIn;
  if (!handIn) return undefined;
  const lessons = await roll.lessons();
  const chosen = await roll.choose(handIn, lessons);
  const source = lessons[chosen?.lesson ?? -1]?.text ?? "";
  return { name: handIn.name || format("class-no-name"), title: handIn.lesson.title, source, attempt: handIn.attempt, choices: chosen?.choices ?? [] };
}
