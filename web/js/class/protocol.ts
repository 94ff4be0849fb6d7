// What the engine is asked about hand-ins, and its replies, as `crates/playground/src/class` writes them.
import { Engine, format, formatList, language } from "../host";

/** Makes a request in JSON into one for the worker. */
export type Encode = (request: string) => Uint8Array;

type Arg = { Text: string } | { Number: number } | { Phrase: Phrase } | { List: Arg[] };
export interface Phrase {
  id: string;
  args: [string, Arg][];
}
/** In English, Traditional Chinese and Simplified Chinese. */
export type Words = [string, string, string];
export type Result<T> = { Ok: T } | { Err: Phrase };
export type Origin = "given" | "site" | "linked";

export interface HandIn {
  name: string;
  lesson: { id: string; name: string; title: string };
  attempt: string;
}

export interface Marks {
  verdict: "passed" | "not-passed" | "unfinished" | "not-checked";
  /** Null is no verdict. */
  goals: { met: boolean | null; why: Phrase | null }[];
  predictions: { choice: number | null; right: boolean | null }[];
  notes: Phrase[];
}

/** A hand-in, or what was sent in place of one. */
export interface Entry {
  source: string;
  handIn: HandIn | null;
  lesson: number | null;
  marks: Partial<Marks>;
}

/** A lesson to mark against. */
export interface Outline {
  id: string;
  origin: Origin;
  title: Words;
  goals: Words[];
  questions: { text: Words }[];
  text: string;
}

export interface Row {
  entry: number;
  name: string;
  handedIn: string;
  sources: string[];
  marks: Marks;
}

export interface Table {
  sections: { lesson: number | null; rows: Row[] }[];
  /** Each cell is a count, or sentences. */
  sheet: (number | Phrase[])[][];
}

export interface Work {
  id: string;
  source: string;
  attempt: string;
  choices: number[];
}

export interface Made {
  handIn: HandIn;
  file: string;
  fragment: Result<string>;
  privateValues: number;
  marks: Marks;
}

/** Each request, and its reply. */
interface Calls {
  make: [Work & { name: string; handedIn: string }, Result<Made>];
  search: [{ file: string; text: string }, Entry[]];
  outline: [{ id: string; origin: Origin; text: string }, Result<Outline>];
  choose: [{ handIn: HandIn; lessons: Outline[] }, { lesson: number; choices: number[] } | null];
  mark: [{ handIn: HandIn; lesson: Outline }, Marks];
  table: [{ entries: Entry[]; lessons: Outline[]; language: string }, Table];
  csv: [(string | number)[][], string];
}

/** A worker of its own, so that the page's is neither held up nor lost. */
export class Helper {
  readonly #engine = new Engine();
  #turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly encode: Encode) {}

  /** Rejects if the worker dies, or is stopped. */
  ask<Name extends keyof Calls>(name: Name, request: Calls[Name][0]): Promise<Calls[Name][1]> {
    const reply = this.#turn.then(async () => {
      const bytes = await this.#engine.call(this.encode(JSON.stringify({ [name]: request })));
      if (!bytes) throw new Error(format("class-crashed"));
      return JSON.parse(new TextDecoder().decode(bytes)) as Calls[Name][1];
    });
    this.#turn = reply.catch(() => undefined);
    return reply;
  }

  stop(): void {
    this.#engine.stop();
  }
}

function worded(arg: Arg): string | number {
  if ("Phrase" in arg) return say(arg.Phrase);
  if ("List" in arg) return formatList(arg.List.map((item) => String(worded(item))));
  return "Text" in arg ? arg.Text : arg.Number;
}

export const say = ({ id, args }: Phrase): string => format(id, Object.fromEntries(args.map(([name, arg]) => [name, worded(arg)])));

export const sentences = (phrases: Phrase[]): string => phrases.map(say).join(" ");

export const pick = (words: Words): string => words[["en", "zh-Hant", "zh-Hans"].indexOf(language())] ?? words[0];
