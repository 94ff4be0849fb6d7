// Which panes the reader has closed, and how large the others were dragged. `panes.css` reads both from the root element.
import { isEmbed } from "./options";

const KEY = "skewlab.panes.v1";
/** A lesson's pane is not among them, so every lesson opens with its text in sight. */
const KEPT = ["editor", "inspector", "dock"];

interface Layout {
  closed: string[];
  /** In pixels. A pane that is absent has the style sheet's size. */
  sizes: Record<string, number | undefined>;
}

const layout: Layout = { closed: [], sizes: {} };

function show(): void {
  const { dataset, style } = document.documentElement;
  const sized = KEPT.filter((pane) => layout.sizes[pane] !== undefined);
  for (const pane of sized) style.setProperty(`--kept-${pane}`, `${layout.sizes[pane]}px`);
  Object.assign(dataset, { sized: sized.join(" "), closed: layout.closed.join(" ") });
}

function changed(): void {
  show();
  // Whatever measures a pane does so again.
  dispatchEvent(new Event("resize"));
  try {
    const closed = layout.closed.filter((pane) => KEPT.includes(pane));
    if (!isEmbed()) localStorage.setItem(KEY, JSON.stringify({ ...layout, closed }));
  } catch {
    // Without storage, the layout lasts as long as the page.
  }
}

/** An embed's layout is its author's. */
export function restorePanes(): void {
  if (isEmbed()) return;
  try {
    const { closed, sizes } = JSON.parse(localStorage.getItem(KEY) ?? "") as Layout;
    layout.closed = KEPT.filter((pane) => closed.includes(pane));
    layout.sizes = Object.fromEntries(KEPT.filter((pane) => Number.isFinite(sizes[pane])).map((pane) => [pane, sizes[pane]]));
  } catch {
    return;
  }
  show();
}

export const paneSize = (pane: string): number | undefined => layout.sizes[pane];

export function sizePane(pane: string, size: number | undefined): void {
  layout.sizes[pane] = size;
  changed();
}

export const isPaneClosed = (pane: string): boolean => layout.closed.includes(pane);

export function closePane(pane: string, isClosed: boolean): void {
  layout.closed = layout.closed.filter((other) => other !== pane).concat(isClosed ? [pane] : []);
  changed();
}
