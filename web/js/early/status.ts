// Says how far the download has come: in a corner of a picture, or with a title where there is no picture.
import { downloadProgress } from "../files";
import { h } from "../h";
import { format } from "../i18n";

const REFRESH_MILLIS = 100;
const FAREWELL_MILLIS = 6000;

export class Status {
  readonly #words = h("span", {}, format("loading-engine"));
  /** Screen readers are not told of each percent. */
  readonly #percent = h("small", { ariaHidden: "true" });
  readonly #bar = h("progress", { ariaLabel: format("loading-progress") });
  readonly element = h("div", { className: "loading", role: "status" }, this.#words, this.#percent, this.#bar);
  readonly #refreshing = setInterval(() => this.#refresh(), REFRESH_MILLIS);

  constructor() {
    this.#refresh();
  }

  #refresh(): void {
    const { done, total } = downloadProgress();
    Object.assign(this.#bar, { max: total, value: done });
    this.#percent.textContent = `${Math.floor((done / total) * 100)}%`;
  }

  say(words: string): void {
    this.#words.textContent = words;
  }

  stop(): void {
    clearInterval(this.#refreshing);
  }

  fail(words: string): void {
    this.stop();
    this.element.replaceWith(h("p", { className: "loading loading-fault", role: "alert" }, words));
  }
}

/** The screen for whatever has no picture. */
export function titleCard(title: string | undefined, status: Status): HTMLElement {
  const icon = h("img", { src: "icon.svg", alt: "", width: 40, height: 40 });
  return h("main", { className: "title-card" }, icon, h("h1", {}, title ?? "Skewlab"), status.element);
}

/** Over the live page, for a moment. */
export function sayNotCarriedOut(): void {
  const note = h("p", { className: "loading loading-fault", role: "alert" }, format("loading-not-carried-out"));
  document.body.append(note);
  setTimeout(() => note.remove(), FAREWELL_MILLIS);
}
