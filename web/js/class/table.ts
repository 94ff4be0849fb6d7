// The trainer's table: a section for each lesson, and one for what could not be checked.
import { format, language, showMarkdown } from "../host";
import { h, type Child } from "../h";
import { sign, verdictBadge } from "./marks";
import { pick, say, sentences, type Entry, type Outline, type Row, type Table, type Words } from "./protocol";

/** What a table is drawn from. `due` has the places of the entries that have yet to be replayed. */
export interface Standing {
  table: Table;
  entries: Entry[];
  lessons: Outline[];
  due: Set<number>;
}

function prose(words: Words): HTMLElement {
  const holder = h("span", { className: "prose" });
  showMarkdown(holder, pick(words), true);
  return holder;
}

function nameCell({ entry, name, handedIn, sources }: Row, { entries }: Standing): HTMLElement {
  if (!entries[entry]?.handIn) return h("th", { scope: "row" }, sources.join(", "));
  const [shown, time] = [name || format("class-no-name"), new Date(handedIn)];
  const when = !isNaN(time.getTime()) && h("small", {}, time.toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" }));
  const link = h("a", { href: `#hand-in=${entry}`, title: format("class-open", { name: shown }) }, h("bdi", {}, shown));
  return h("th", { scope: "row" }, link, when);
}

function notesCell({ entry, marks, sources }: Row, { entries }: Standing): HTMLElement {
  return h("td", { className: "class-notes" }, sentences(marks.notes), Boolean(entries[entry]?.handIn) && h("small", {}, sources.join(", ")));
}

function markedRow(row: Row, standing: Standing): HTMLElement {
  const { goals, predictions } = row.marks;
  const signs = [
    ...goals.map(({ met, why }) => sign(met, format(met ? "class-met" : "class-not-met"), why !== null && say(why))),
    ...predictions.map(({ right, choice }) => sign(right, format(right ? "class-right" : "class-wrong"), choice !== null && format("class-chose", { choice }))),
  ];
  const isDue = standing.due.has(row.entry);
  const result = h("td", {}, isDue ? h("span", { className: "spinner" }) : verdictBadge(row.marks));
  return h("tr", {}, nameCell(row, standing), result, ...signs.map((each) => h("td", { className: "class-sign" }, !isDue && each)), notesCell(row, standing));
}

const heading = (text: string, className = ""): HTMLElement => h("th", { scope: "col", className }, text);

function scrolling(label: string, headings: HTMLElement[], rows: HTMLElement[], foot?: HTMLElement): HTMLElement {
  const table = h("table", { ariaLabel: label }, h("thead", {}, h("tr", {}, ...headings)), h("tbody", {}, ...rows), foot && h("tfoot", {}, foot));
  return h("div", { className: "class-scroll", tabIndex: 0, role: "group", ariaLabel: label }, table);
}

function marked({ id, origin, title, goals, questions }: Outline, rows: Row[], standing: Standing): Child[] {
  const columns = [
    ...goals.map((words, at) => ({ short: format("class-goal", { number: at + 1 }), words, marks: rows.map((row) => row.marks.goals[at]?.met) })),
    ...questions.map(({ text }, at) => ({ short: format("class-question", { number: at + 1 }), words: text, marks: rows.map((row) => row.marks.predictions[at]?.right) })),
  ];
  const total = (marks: (boolean | null | undefined)[]): HTMLElement =>
    h("td", { className: "class-sign" }, `${marks.filter(Boolean).length}/${marks.filter((mark) => typeof mark === "boolean").length}`);
  const passed = rows.filter((row) => row.marks.verdict === "passed").length;
  const tally = h("td", {}, format("class-tally", { passed, count: rows.length }));
  const foot = h("tr", {}, h("th", { scope: "row" }, format("class-all")), tally, ...columns.map(({ marks }) => total(marks)), h("td"));
  const headings = [heading(format("class-name")), heading(format("class-result")), ...columns.map(({ short }) => heading(short, "class-sign")), heading(format("class-notes"))];
  return [
    h("header", {}, h("h3", {}, pick(title)), h("small", {}, format("class-origin", { origin, id }))),
    h("dl", {}, ...columns.flatMap(({ short, words }) => [h("dt", {}, short), h("dd", {}, prose(words))])),
    scrolling(pick(title), headings, rows.map((row) => markedRow(row, standing)), foot),
  ];
}

function unmarked(rows: Row[], standing: Standing): Child[] {
  const title = format("class-not-checked");
  const lines = rows.map((row) => h("tr", {}, nameCell(row, standing), notesCell(row, standing)));
  return [h("header", {}, h("h3", {}, title)), scrolling(title, [heading(format("class-source")), heading(format("class-notes"))], lines)];
}

export function sections(standing: Standing): HTMLElement[] {
  return standing.table.sections.map(({ lesson, rows }) => {
    const outline = standing.lessons[lesson ?? -1];
    return h("section", { className: "class-section" }, ...(outline ? marked(outline, rows, standing) : unmarked(rows, standing)));
  });
}
