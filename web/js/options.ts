// The view state that may follow a link as `&key=value`, which is how an embed is configured.
import { PANES, parseView, viewSuffix, withoutView, type View } from "./view";

/** A lesson's attempt on its way from an embed. Its text is a link's fragment. */
interface Carried {
  text: string;
  predictions: number[];
  readPast: number;
}

let view: View = {};
let carried: Carried | undefined;
let wantsEdit = false;

/** Whether the page is inside another. */
export const framed = top !== self;

export const isReadOnly = (): boolean => view.readonly === true;

/** Whether the page is framed or cut down, and so offers the way to the whole of Skewlab. */
export const isEmbed = (): boolean => framed || isReadOnly() || view.panes !== undefined;

/** `dock` is the pane that holds the timeline and the console. */
export function showsPane(name: string): boolean {
  return name === "dock" ? ["timeline", "console"].some(showsPane) : (view.panes?.some((pane) => pane === name) ?? true);
}

/** The step that the link opens at, if not the last. */
export const linkedStep = (): number | undefined => view.step;

/** The pod that the link selects. */
export const linkedPod = (): string | undefined => view.pod;

/** Has the address name this pod from now on, or none. */
export function keepPod(pod: string | undefined): void {
  view.pod = pod;
}

/** Has the address name this step from now on, or none. */
export function keepStep(step: number | undefined): void {
  view.step = step;
}

export const isPresenting = (): boolean => view.present === true;

export function keepPresenting(isOn: boolean): void {
  view.present = isOn;
}

/** Whether the address asks for a lesson's own file, as its author does. It says so once. */
export function takeEdit(): boolean {
  const taken = wantsEdit;
  wantsEdit = false;
  return taken;
}

/** What the address bar names, without its `#` and its options. */
export const fragment = (): string => withoutView(location.hash);

/** The fragment with the options in force, so that a reload keeps them. The step is only for the text that it came with. */
export function withOptions(fragment: string, withStep: boolean): string {
  return fragment + viewSuffix(withStep ? view : { ...view, step: undefined });
}

/** The address of what is shown, with every pane and control. */
export function wholePage(): string {
  return `${location.href.replace(/#.*/s, "")}#${fragment()}${viewSuffix({ lang: view.lang, pod: view.pod })}`;
}

/** False if a sandbox forbids it. */
export const openWholePage = (address: string): boolean => open(address) !== null;

/** What follows a lesson's address to take the reader's work along. */
export function carryingAttempt(link: string, predictions: Uint32Array, readPast: number): string {
  return `&${new URLSearchParams({ attempt: link, predicted: predictions.join("."), read: String(readPast) })}`;
}

function carriedIn(hash: string): Carried | undefined {
  const pairs = new URLSearchParams(hash.slice(1));
  const numbers = (key: string): number[] => pairs.get(key)?.match(/\d{1,4}/g)?.map(Number) ?? [];
  const text = pairs.get("attempt");
  return text ? { text, predictions: numbers("predicted"), readPast: numbers("read")[0] ?? 0 } : undefined;
}

/** Gives it once, and takes it out of the address, so that a reload resumes whatever is done after it. */
export function takeCarriedAttempt(): Carried | undefined {
  const taken = carried;
  carried = undefined;
  if (taken) history.replaceState(null, "", `#${withOptions(fragment(), true)}`);
  return taken;
}

export function showTheme(theme: View["theme"]): void {
  if (theme) document.documentElement.dataset.theme = view.theme = theme;
}

/** The reader's last choice, which `shell/theme.rs` stores. A theme that the link names comes first. */
export function restoreTheme(): void {
  try {
    const kept = localStorage.getItem("skewlab.theme.v1");
    if (kept && !view.theme) document.documentElement.dataset.theme = kept;
  } catch {
    // Without storage, the theme is the system's.
  }
}

/** Puts the options on the root element, where `embed.css` reads them. */
function apply(): void {
  view = parseView(location.hash);
  carried = carriedIn(location.hash);
  wantsEdit = !isEmbed() && /&edit(=true)?(&|$)/.test(location.hash);
  const root = document.documentElement;
  root.toggleAttribute("data-embed", isEmbed());
  root.toggleAttribute("data-readonly", isReadOnly());
  root.toggleAttribute("data-tabs", ["editor", "inspector", "dock"].filter(showsPane).length > 1);
  root.dataset.hides = [...PANES, "dock"].filter((pane) => !showsPane(pane)).join(" ");
  showTheme(view.theme);
}

export function followOptions(): void {
  apply();
  addEventListener("hashchange", apply);
}
