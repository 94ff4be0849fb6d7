// Leads the eye, and the keyboard, to what has just appeared.

/** In pixels, so that what led to it stays in sight. */
const ROOM_ABOVE = 96;

/** Scrolls to the first match that shows, once the page has drawn what was just changed. */
export function bringIntoView(selector: string, focus: boolean): void {
  requestAnimationFrame(() => {
    // A reader may be well into the picture of a lesson by the time that the live page opens it.
    const element = [...document.querySelectorAll<HTMLElement>(selector)].find((each) => each.offsetParent && !each.closest(".stand-in"));
    const scroller = element?.closest(".lesson");
    if (focus) element?.focus({ preventScroll: true });
    if (!element || !scroller) return;
    // Not scrollIntoView, which would also scroll a page that embeds this one. What follows is shown as far as it fits.
    const top = element.getBoundingClientRect().top - scroller.getBoundingClientRect().top - ROOM_ABOVE;
    scroller.scrollBy({ top, behavior: matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth" });
  });
}

/** Call before the board changes. A node or a pod that is drawn anew in another place takes the focus with it. */
export function keepFocusOnBoard(): void {
  const { node, pod } = document.activeElement?.closest<HTMLElement>("[data-node], [data-pod]")?.dataset ?? {};
  const successor = pod ? `[data-pod="${CSS.escape(pod)}"]` : node && `[data-node="${CSS.escape(node)}"] .node-name`;
  if (!successor) return;
  requestAnimationFrame(() => {
    if (document.activeElement === document.body) document.querySelector<HTMLElement>(successor)?.focus({ preventScroll: true });
  });
}
