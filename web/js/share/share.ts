// The Share dialog: a link, an embed or a picture. It is loaded when it is first opened.
import { format } from "../host";
import { PANES, type Pane, type View } from "../view";
import { anonymity } from "./anonymity";
import { describe, differs } from "./contents";
import { h, type Child } from "../h";
import { button, checkbox, copyControls, download, fill, segments, select } from "./dom";
import type { Contents, Draw, Page, Renaming, Tried } from "./shared";
import * as snippets from "./snippets";

const LANGUAGES: [string, string][] = [["en", "English"], ["zh-Hant", "繁體中文"], ["zh-Hans", "简体中文"]];

const footer = (...children: Child[]): HTMLElement => h("footer", {}, ...children);
const note = (text: string): HTMLElement => h("p", { className: "share-note" }, text);

/** The scenario or the lesson, with the options that the dialog's controls set. */
class Shared {
  readonly view: View = {};
  #contents: Contents;
  #difference: string | undefined;
  #keepsComments = false;

  constructor(private readonly page: Page, tried: Tried) {
    this.#contents = JSON.parse(tried.contents) as Contents;
    this.#difference = tried.difference;
    if (!page.isLesson && page.step < this.#contents.steps.length) this.view.step = page.step;
    if (!page.isLesson) this.view.pod = this.renaming ? (this.renaming.pod ?? undefined) : page.pod;
  }

  get renaming(): Renaming | null {
    return this.#contents.renaming;
  }

  get anonymousText(): string | undefined {
    return this.renaming ? this.#contents.text : undefined;
  }

  get title(): string {
    return this.renaming ? format("anonymous-title") : this.page.title;
  }

  /** What a picture says of its moment. That of an anonymous text is the end of a step. */
  get caption(): string {
    const step = this.renaming && this.renaming.extent !== "whole" ? 0 : this.page.step;
    return format("picture-moment", { step, command: this.command, settled: String(this.page.isSettled || this.renaming !== null) });
  }

  /** For where the link's contents are not described. */
  get warning(): Child {
    return this.renaming !== null && this.#difference !== undefined && differs(this.#difference, true);
  }

  /** That of the step shown, without its private values. */
  get command(): string {
    return this.#contents.steps[this.page.step - 1] ?? "…";
  }

  get isTooLarge(): boolean {
    return !this.page.hostedLesson && this.#contents.fragment === null;
  }

  embedded(view: View): snippets.Embedded {
    const { title, page: { hostedLesson } } = this;
    const [fragment, text] = hostedLesson ? [`lesson=${encodeURIComponent(hostedLesson)}`, undefined] : [this.#contents.fragment ?? "", this.#contents.text];
    return { address: location.origin + location.pathname, fragment, text, title, view: { ...view, step: this.view.step, pod: this.view.pod } };
  }

  /** `changed` is called when the link has become another. */
  description(changed: () => void): Child[] {
    const isLocal = /^(localhost|127\.|\[::1\])/.test(location.hostname);
    const notes = [this.page.isLesson && note(format("share-lesson")), isLocal && note(format("share-local"))];
    if (this.page.hostedLesson) return notes;
    const described = h("div", {}, describe(this.#contents, this.#difference, this.#keepsComments));
    const choice = checkbox(format("share-keep-comments", { count: this.#contents.comments }), this.#keepsComments, (keeps) => {
      void this.#keepComments(keeps).then(() => {
        described.replaceChildren(describe(this.#contents, this.#difference, this.#keepsComments));
        choice.querySelectorAll("input").forEach((box) => (box.checked = this.#keepsComments));
        changed();
      });
    });
    return [described, this.#contents.comments > 0 && choice, ...notes];
  }

  /** Nothing changes if the link would then be too long. */
  async #keepComments(keeps: boolean): Promise<void> {
    const tried = await new Promise<Tried | undefined>((answer) => this.page.tryAgain(keeps, answer));
    const contents = tried && (JSON.parse(tried.contents) as Contents);
    if (!contents?.fragment) return;
    this.#contents = contents;
    this.#difference = tried?.difference;
    this.#keepsComments = keeps;
  }

  stepChoice(changed: () => void): Child {
    const { steps } = this.#contents;
    if (this.page.isLesson || steps.length === 0) return undefined;
    const earlier = steps.slice(0, -1).map((command, index): [number, string] => [index + 1, format("share-step", { step: index + 1, command })]);
    const choices: [number | undefined, string][] = [[0, format("share-start")], ...earlier, [undefined, format("share-last-step")]];
    return select(format("share-opens-at"), choices, this.view.step, (step) => {
      this.view.step = step;
      changed();
    });
  }
}

function linkTab(shared: Shared): Child[] {
  const field = h("input", { readOnly: true, ariaLabel: format("share-link"), onfocus: () => field.select() });
  const update = (): void => fill(field, snippets.url(shared.embedded({})));
  update();
  return [...shared.description(update), shared.stepChoice(update), field, footer(...copyControls(format("share-copy-link"), field))];
}

function embedTab(shared: Shared, page: Page): Child[] {
  const offered = PANES.filter((pane) => page.isLesson || pane !== "lesson");
  const panes = new Set<Pane>(page.isLesson ? offered : ["board", "inspector", "timeline"]);
  const view: View = {};
  let write = snippets.iframe;
  const field = h("textarea", { readOnly: true, rows: 5, wrap: "off", ariaLabel: format("share-snippet") });
  const preview = h("a", { className: "button", target: "_blank", rel: "noopener" }, format("share-preview"));
  const update = (change: View = {}): void => {
    const chosen = offered.filter((pane) => panes.has(pane));
    const embedded = shared.embedded(Object.assign(view, change, { panes: chosen.length > 0 ? chosen : ["board"] }));
    fill(field, write(embedded));
    preview.href = snippets.url(embedded);
  };
  const paneBox = (pane: Pane): HTMLElement =>
    checkbox(format("share-pane", { pane }), panes.has(pane), (shown) => {
      panes[shown ? "add" : "delete"](pane);
      update();
    });
  const themes: [View["theme"], string][] = [[undefined, format("share-automatic")], ["light", format("share-light")], ["dark", format("share-dark")]];
  const forms: [typeof write, string][] = [[snippets.iframe, "iframe"], [snippets.element, format("share-element")], [snippets.markdown, "Markdown"]];
  const [status, copy] = copyControls(format("share-copy-snippet"), field);
  return [
    ...shared.description(update),
    h("fieldset", {}, h("legend", {}, format("share-panes")), ...offered.map(paneBox)),
    h(
      "div",
      { className: "share-row" },
      select(format("share-theme"), themes, undefined, (theme) => update({ theme })),
      select(format("share-language"), [[undefined, format("share-automatic")], ...LANGUAGES], undefined, (lang) => update({ lang })),
      shared.stepChoice(update),
      checkbox(format("share-read-only"), false, (readonly) => update({ readonly })),
    ),
    segments(format("share-form"), forms, write, (form) => {
      write = form;
      update();
    }),
    field,
    footer(status, preview, copy),
  ];
}

function tooLargeTab({ anonymousText, warning }: Shared, page: Page): Child[] {
  const save = anonymousText === undefined ? page.downloadText : (): void => download("anonymous.yaml", "application/yaml", anonymousText);
  const why = anonymousText === undefined ? format("share-too-large") : format("anonymous-too-large");
  return [warning, note(why), footer(button(format("share-download-file"), save, true))];
}

function pictureControls({ title, caption, warning }: Shared, drawBoard: Draw): Child[] {
  const shown = h("div", { className: "share-picture", tabIndex: 0, role: "group", ariaLabel: format("share-picture") });
  let svg = "";
  const draw = (isDark: boolean): void => {
    svg = drawBoard(title, caption, isDark);
    shown.replaceChildren(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
  };
  const isDark = (document.documentElement.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
  const themes: [boolean, string][] = [[false, format("share-light")], [true, format("share-dark")]];
  const save = button(format("share-download-picture"), () => download("board.svg", "image/svg+xml", svg), true);
  return [warning, shown, h("small", {}, format("share-picture-note")), footer(segments(format("share-theme"), themes, isDark, draw), save)];
}

function pictureTab(shared: Shared, page: Page): Child[] {
  const holder = h("div", { className: "share-body" }, h("span", { className: "spinner" }));
  void new Promise<Draw | undefined>((answer) => page.askPicture(shared.anonymousText, answer)).then((draw) => {
    const controls = draw ? pictureControls(shared, draw) : [note(format("share-no-board"))];
    holder.replaceWith(...h("div", {}, ...controls).childNodes);
  });
  return [holder];
}

type Tab = (shared: Shared) => Child[];

export function openShare(page: Page): void {
  /** Nothing while the names are being changed, so that the old ones cannot be copied meanwhile. */
  let shared: Shared | undefined = new Shared(page, page.tried);
  let shown: Tab | undefined;
  const body = h("div", { className: "share-body" });
  const show = (tab: Tab | undefined): void => {
    shown = tab;
    body.replaceChildren(...h("div", {}, ...(shared && tab ? tab(shared) : [h("span", { className: "spinner" })])).childNodes);
  };
  const share = (tried: Tried | undefined): void => {
    shared = tried && new Shared(page, tried);
    show(shown);
  };
  const unlessTooLarge = (tab: Tab): Tab => (it) => (it.isTooLarge ? tooLargeTab(it, page) : tab(it));
  const link = unlessTooLarge(linkTab);
  const tabs: [Tab, string][] = [
    [link, format("share-link")],
    [unlessTooLarge((it) => embedTab(it, page)), format("share-embed")],
    [(it) => pictureTab(it, page), format("share-picture")],
  ];
  const header = h(
    "header",
    {},
    h("h2", {}, format("share-title")),
    segments(format("share-as"), tabs, link, show),
    button(format("share-close"), () => dialog.close()),
  );
  const dialog = h("dialog", { className: "prompt share", ariaLabel: format("share-title"), onclose: () => dialog.remove() }, header, !page.isLesson && anonymity(page, share), body);
  document.querySelector("dialog.share")?.remove();
  document.body.appendChild(dialog).showModal();
  // On a small screen the button lies below the fold, and a warning at the top must stay in sight.
  body.querySelector<HTMLElement>(".button-primary")?.focus({ preventScroll: true });
}
