// Reads a large dump without what nothing in Skewlab reads, and what is most of it: the objects' `managedFields`, and
// the indentation of JSON. It takes a slice at a time, so the page neither stalls nor ever holds the whole file.

/** In bytes. */
const SLICE = 1 << 20;

interface Condenser {
  /** Gives what stays of the text so far. */
  take(slice: string, isLast: boolean): string;
}

/** The keys that lead to what is left out, in a single object and in a List. */
const UNREAD = ["metadata/managedFields", "items/metadata/managedFields"];
const isUnread = (keys: string[]): boolean => keys.at(-1) === "managedFields" && UNREAD.includes(keys.filter(Boolean).join("/"));

class Yaml implements Condenser {
  #unfinished = "";
  /** Those above the present line, and the column of each. */
  readonly #keys: string[] = [];
  readonly #columns: number[] = [];
  /** The lines of the `managedFields` that is open, from that of its key. */
  #held: string[] = [];

  take(slice: string, isLast: boolean): string {
    if (!isLast && !slice.includes("\n")) {
      this.#unfinished += slice;
      return "";
    }
    const lines = (this.#unfinished + slice).split(/(?<=\n)/);
    this.#unfinished = isLast ? "" : (lines.pop() ?? "");
    return lines.map((line) => this.#line(line)).join("") + (isLast ? this.#release() : "");
  }

  #line(line: string): string {
    const [indent, above] = [line.search(/[^ ]/), this.#columns.at(-1) ?? -1];
    const isCode = indent >= 0 && !"#\r\n".includes(line.charAt(indent));
    if (this.#held.length > 0 && (!isCode || indent > above || (indent === above && line.startsWith("- ", above)))) {
      this.#held.push(line);
      return "";
    }
    const released = this.#release();
    if (!isCode) return line;
    const [, margin = "", key = "?"] = /^( *(?:- +)*)(?:(\w+):\s*$)?/.exec(line) ?? [];
    for (; (this.#columns.at(-1) ?? -1) >= margin.length; this.#columns.pop()) this.#keys.pop();
    this.#columns.push(margin.length);
    this.#keys.push(key);
    if (!isUnread(this.#keys)) return released + line;
    this.#held.push(line);
    return released;
  }

  #release(): string {
    const [first] = this.#held;
    if (first === undefined) return "";
    const whole = this.#held.splice(0).join("");
    // An anchor may be used further on.
    return /[:-] +&/.test(whole) ? whole : first.replace(":", ": []");
  }
}

const code = (character: string): number => character.charCodeAt(0);
const [QUOTE, BACKSLASH, COLON, COMMA, SPACE, NEWLINE] = [code('"'), code("\\"), code(":"), code(","), code(" "), code("\n")];
const [OPEN_MAP, CLOSE_MAP, OPEN_LIST, CLOSE_LIST, HASH, APOSTROPHE] = [code("{"), code("}"), code("["), code("]"), code("#"), code("'")];
/** In lists and maps: where a List's items are, and their `managedFields`. */
const [DEPTH_OF_ITEMS, DEEPEST_KEY] = [2, 4];

type State = "between" | "space" | "string" | "escape" | "over";

/** Puts each item of a List on one line. What follows the JSON, or is YAML after all, stays as it is. */
class Json implements Condenser {
  /** For each open list or map, the latest key in it. */
  readonly #keys: string[] = [];
  #string = "";
  #state: State = "between";
  /** The depth of the list that is being left out. */
  #leftOut = Infinity;

  take(slice: string): string {
    if (this.#state === "over") return slice;
    const [bytes, keys] = [new TextEncoder().encode(slice), this.#keys];
    const kept = new Uint8Array(3 * bytes.length);
    let [length, state]: [number, State] = [0, this.#state];
    for (let at = 0; at < bytes.length; at++) {
      const byte = bytes[at] ?? 0;
      const isKept = keys.length < this.#leftOut;
      if (state === "escape") {
        state = "string";
      } else if (state === "string") {
        if (byte === QUOTE) state = "between";
        else if (byte === BACKSLASH) state = "escape";
        else if (keys.length <= DEEPEST_KEY) this.#string += String.fromCharCode(byte);
      } else if (byte <= SPACE) {
        if (state !== "space" && isKept) {
          if (keys.length <= DEPTH_OF_ITEMS && kept[length - 1] !== COLON) kept[length++] = NEWLINE;
          if (keys.length > 0) kept[length++] = SPACE;
        }
        state = "space";
        continue;
      } else if (byte === HASH || byte === APOSTROPHE || (keys.length === 0 && byte !== OPEN_MAP)) {
        kept.set(bytes.subarray(at), length);
        [length, state] = [length + bytes.length - at, "over"];
        break;
      } else {
        // Even a List that came on one line gets a line for each item.
        if (byte === OPEN_MAP && keys.length === DEPTH_OF_ITEMS && state !== "space" && kept[length - 1] === COMMA) {
          kept[length++] = NEWLINE;
          kept[length++] = SPACE;
        }
        state = byte === QUOTE ? "string" : "between";
        this.#follow(byte);
      }
      if (isKept || keys.length < this.#leftOut) kept[length++] = byte;
    }
    this.#state = state;
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(kept.subarray(0, length));
  }

  #follow(byte: number): void {
    const keys = this.#keys;
    if (byte === QUOTE) {
      this.#string = "";
    } else if (byte === COLON) {
      keys[keys.length - 1] = this.#string || "?";
    } else if (byte === OPEN_MAP || byte === OPEN_LIST) {
      if (byte === OPEN_LIST && isUnread(keys)) this.#leftOut = keys.length + 1;
      keys.push("");
    } else if (byte === CLOSE_MAP || byte === CLOSE_LIST) {
      keys.pop();
      if (keys.length < this.#leftOut) this.#leftOut = Infinity;
    }
  }
}

/** Nothing if more than `limit` characters stay. */
export async function condense(file: Blob, limit: number): Promise<string | undefined> {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const decoder = new TextDecoder(first === 0xff && second === 0xfe ? "utf-16le" : first === 0xfe && second === 0xff ? "utf-16be" : "utf-8");
  const kept: string[] = [];
  let [condenser, length]: [Condenser | undefined, number] = [undefined, 0];
  for (let start = 0; start < file.size; start += SLICE) {
    const isLast = start + SLICE >= file.size;
    const slice = decoder.decode(await file.slice(start, start + SLICE).arrayBuffer(), { stream: !isLast });
    condenser ??= /^\s*\{\s*"/.test(slice) ? new Json() : new Yaml();
    kept.push(condenser.take(slice, isLast));
    length += kept.at(-1)?.length ?? 0;
    if (length > limit) return undefined;
  }
  return kept.join("");
}
