// The view state that may follow a link as `&key=value`, which is how an embed is configured.
import { parseView, viewSuffix, type View } from "./view";

let view: View = {};

/** Whether the page is inside another. */
export const framed = top !== self;

export const isReadOnly = (): boolean => view.readonly === true;

/** Whether the page is framed or cut down, and so offers the way to the whole of Skewlab. */
export const isEmbed = (): boolean => framed || isReadOnly() || view.panes !== undefined;

export const showsPane = (name: string): boolean => view.panes?.some((pane) => pane === name) ?? true;

/** The step that the link opens at, if not the last. */
export const linkedStep = (): number | undefined => view.step;

/** The fragment with the options in force, so that a reload keeps them. The step is only for the text that it came with. */
export function withOptions(fragment: string, keepStep: boolean): string {
  return fragment && fragment + viewSuffix(keepStep ? view : { ...view, step: undefined });
}

export function showTheme(theme: View["theme"]): void {
  if (theme) document.documentElement.dataset.theme = theme;
}

/** Puts the options on the root element, where the style sheets read them. */
function apply(): void {
  view = parseView(location.hash);
  const root = document.documentElement;
  root.toggleAttribute("data-embed", isEmbed());
  root.toggleAttribute("data-readonly", isReadOnly());
  if (view.panes) root.dataset.panes = view.panes.join(" ");
  else delete root.dataset.panes;
  showTheme(view.theme);
}

export function followOptions(): void {
  apply();
  addEventListener("hashchange", apply);
}
