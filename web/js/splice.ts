// A change to a text as the one stretch that differs, so that a large text is never copied whole for a small change.

/** `from` and `to` are offsets in the old text. */
export interface Splice {
  from: number;
  to: number;
  insert: string;
}

/** How many characters are compared at a time. */
const BLOCK = 4096;

export const spliced = (text: string, { from, to, insert }: Splice): string => text.slice(0, from) + insert + text.slice(to);

export function difference(before: string, after: string): Splice {
  const shorter = Math.min(before.length, after.length);
  const ending = (text: string, tail: number, length: number): string => text.slice(text.length - tail - length, text.length - tail);
  let [from, tail] = [0, 0];
  for (const step of [BLOCK, 1]) {
    while (from + step <= shorter && before.slice(from, from + step) === after.slice(from, from + step)) from += step;
  }
  for (const step of [BLOCK, 1]) {
    while (from + tail + step <= shorter && ending(before, tail, step) === ending(after, tail, step)) tail += step;
  }
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

const isSecondHalf = (text: string, offset: number): boolean => (text.charCodeAt(offset) & 0xfc00) === 0xdc00;

/** A text, which sums up its changes as one splice. */
export class TrackedText {
  text = "";
  #lengthWhenTaken = 0;
  /** How much is unchanged at the start and at the end. */
  #kept = { start: Infinity, end: Infinity };

  change(splice: Splice): void {
    this.#kept = { start: Math.min(this.#kept.start, splice.from), end: Math.min(this.#kept.end, this.text.length - splice.to) };
    this.text = spliced(this.text, splice);
  }

  /** What has changed since the last call. It never cuts a character in two. */
  take(): Splice {
    const { text } = this;
    let from = Math.min(this.#kept.start, text.length);
    let end = Math.min(this.#kept.end, text.length - from);
    if (isSecondHalf(text, from)) from--;
    if (isSecondHalf(text, text.length - end)) end--;
    const splice = { from, to: this.#lengthWhenTaken - end, insert: text.slice(from, text.length - end) };
    [this.#lengthWhenTaken, this.#kept] = [text.length, { start: Infinity, end: Infinity }];
    return splice;
  }
}
