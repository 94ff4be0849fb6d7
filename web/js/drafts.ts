// Where the user's full text is kept, since the address bar's link leaves private values out.
//
// Each tab lists its texts in sessionStorage under the link that stood in the address bar, which serves reload and
// Back. Edited texts also go on a shelf in IndexedDB, which outlives the tab and takes texts of any size.
// Either store may be missing or full; the page then works without it. Inside another page it uses neither, since an
// embed is no place for the reader's own work to show up or be overwritten.
import { createStore, del, get, promisifyRequest, values, type UseStore } from "idb-keyval";

import { framed } from "./options";

const TAB_KEY = "skewlab.tab.v1";
const TYPED_KEY = "skewlab.typed.v1";
const DATABASE = "skewlab.drafts.v1";
const KEPT_IN_TAB = 5;
const KEPT_ON_SHELF = 20;
/** sessionStorage holds about five million characters in all. */
const LONGEST_IN_TAB = 400_000;

interface TabEntry {
  id: string;
  fragment: string;
  /** Absent if it is too long, and so only on the shelf. */
  text?: string;
}

export interface Draft {
  id: string;
  title: string;
  text: string;
  savedAt: number;
}

const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

function tabEntries(): TabEntry[] {
  if (framed) return [];
  try {
    return JSON.parse(sessionStorage.getItem(TAB_KEY) ?? "[]") as TabEntry[];
  } catch {
    return [];
  }
}

/** For a page that is going: keeps what was typed in a file's tab and is not in the text yet. */
export function keepTypedFile(name: string, text: string): void {
  try {
    if (!framed) sessionStorage.setItem(TYPED_KEY, JSON.stringify([location.hash, name, text]));
  } catch {
    // Without storage, a reload opens the link in the address bar.
  }
}

/** The name and the text that were kept for this address, or nothing. */
export function takeTypedFile(): string[] {
  if (framed) return [];
  try {
    const [hash, ...file] = JSON.parse(sessionStorage.getItem(TYPED_KEY) ?? "[]") as string[];
    sessionStorage.removeItem(TYPED_KEY);
    return hash === location.hash ? file : [];
  } catch {
    return [];
  }
}

/** Commits at once. WebKit freezes a page that is left with its write still open, and every later read then waits for it. */
const shelve = (draft: Draft, store: UseStore): Promise<void> =>
  store("readwrite", (shelf) => {
    shelf.put(draft, draft.id);
    shelf.transaction.commit();
    return promisifyRequest(shelf.transaction);
  });

export class Drafts {
  #id = newId();
  #store: UseStore | undefined;

  async #onShelf<T>(use: (store: UseStore) => Promise<T>): Promise<T | undefined> {
    if (framed) return undefined;
    try {
      return await use((this.#store ??= createStore(DATABASE, "drafts")));
    } catch {
      return undefined;
    }
  }

  /** Starts another draft, so that the one before stays as it is. */
  begin(): void {
    this.#id = newId();
  }

  /** This tab's full text for the link in the address bar, if it has one. That draft is then continued. */
  async resume(fragment: string): Promise<string | undefined> {
    const entry = tabEntries().find((entry) => entry.fragment === fragment);
    if (!entry) return undefined;
    this.#id = entry.id;
    return entry.text ?? (await this.#onShelf((store) => get<Draft>(entry.id, store)))?.text;
  }

  /** The shelf without the draft in use, newest first. */
  async others(): Promise<Draft[]> {
    const all = (await this.#onShelf((store) => values<Draft>(store))) ?? [];
    all.sort((a, b) => b.savedAt - a.savedAt);
    // Undoing a paste begins another draft with a text that is there already.
    const drafts = all.filter((draft) => all.find(({ text }) => text === draft.text) === draft).slice(0, KEPT_ON_SHELF);
    // A long text is only on the shelf, and another tab may need its own copy for a reload.
    const isNeeded = ({ text }: Draft, age: number): boolean => text.length > LONGEST_IN_TAB && age < KEPT_ON_SHELF;
    const dropped = all.filter((draft, age) => !drafts.includes(draft) && !isNeeded(draft, age));
    for (const old of dropped) void this.#onShelf((store) => del(old.id, store));
    return drafts.filter((draft) => draft.id !== this.#id);
  }

  save(text: string, title: string, fragment: string, edited: boolean): void {
    if (framed) return;
    const id = this.#id;
    const fits = text.length <= LONGEST_IN_TAB;
    if ((edited && text !== "") || !fits) void this.#onShelf((store) => shelve({ id, title, text, savedAt: Date.now() }, store));
    const earlier = tabEntries().filter((entry) => entry.id !== id && entry.fragment !== fragment);
    const entry: TabEntry = fits ? { id, fragment, text } : { id, fragment };
    try {
      sessionStorage.setItem(TAB_KEY, JSON.stringify([entry, ...earlier].slice(0, KEPT_IN_TAB)));
    } catch {
      // Without storage, a reload opens the link in the address bar.
    }
  }
}
