// The presenter's keys, and the sizes at which the board and a slide's words fill the screen.

/** How many slides each key turns. A clicker sends PageUp and PageDown. */
const TURNS: Record<string, number> = { ArrowRight: 1, PageDown: 1, " ": 1, ArrowLeft: -1, PageUp: -1, Home: -1e6, End: 1e6 };
/** In the board's own pixels: what a zone needs, and the whole board at least. */
const ZONE_WIDTH = 178;
const BOARD_WIDTH = 520;
const SMALLEST_FIT = 0.66;

let attending: AbortController | undefined;

const find = (selector: string): HTMLElement | null => document.querySelector<HTMLElement>(selector);

export function toggleFullScreen(): void {
  // A frame may not be allowed to.
  (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(() => undefined);
}

/** It hears a key before the board does, on which an arrow would move the node that was last clicked. */
function onKey(event: KeyboardEvent, turn: (by: number) => void): void {
  const { key } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || event.isComposing || find(".menu, .carry, dialog[open]")) return;
  const isIn = (selector: string): boolean => event.target instanceof Element && event.target.closest(selector) !== null;
  const isOthers = key === " " ? isIn("input, textarea, select, button, summary") : isIn("input, textarea, select");
  const by = TURNS[key];
  if (key === "Escape") {
    // It first ends a drag, or clears the selection.
    if (find(".board .selected, .board:active")) return;
    find(".presenter-leave")?.click();
  } else if (isOthers && !key.startsWith("Page")) return;
  else if (by !== undefined) turn(by);
  else if (key.toLowerCase() === "f") toggleFullScreen();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

/** As large as shows all of it. Unless `afresh`, it only shrinks, so that the board does not pulse from step to step. */
function fitBoard(pane: HTMLElement, afresh: boolean): void {
  const [scroller, canvas] = [find(".board-scroll"), find(".board-canvas")];
  if (!scroller || !canvas) return;
  const before = Number(pane.style.getPropertyValue("--zoom"));
  const widest = pane.clientWidth / Math.max(BOARD_WIDTH, ZONE_WIDTH * canvas.querySelectorAll("[data-zone]").length);
  // A folded board draws only what is in sight, and counts in pixels for that.
  let zoom = find(".board-folded") ? 1 : Math.max(1, Math.min(widest, afresh || !before ? Infinity : before));
  for (; ; zoom = Math.max(1, zoom - 0.05)) {
    pane.style.setProperty("--zoom", String(zoom));
    if (zoom === 1 || canvas.offsetHeight <= scroller.clientHeight + 1) break;
  }
  // The wires are drawn again on this.
  if (zoom !== before) dispatchEvent(new Event("resize"));
}

function fitSlide(slide: HTMLElement): void {
  for (let fit = 1; fit >= SMALLEST_FIT; fit -= 0.04) {
    slide.style.setProperty("--fit", String(fit));
    if (slide.scrollHeight <= slide.clientHeight) break;
  }
  slide.scrollTop = slide.querySelector(".slide-reveal") ? slide.scrollHeight : 0;
}

export function attendPresenter(panel: HTMLElement, turn: (by: number) => void): void {
  attending?.abort();
  const [pane, slide] = [panel.parentElement?.querySelector<HTMLElement>(".pane-board"), panel.querySelector<HTMLElement>(".slide")];
  if (!pane || !slide) return;
  const { signal } = (attending = new AbortController());
  addEventListener("keydown", (event) => onKey(event, turn), { capture: true, signal });
  const fit = (afresh: boolean): void => {
    fitBoard(pane, afresh);
    fitSlide(slide);
  };
  // On the first slide the board may still be that of the text before.
  const [changes, sizes] = [new MutationObserver(() => fit(slide.querySelector(".slide-keys") !== null)), new ResizeObserver(() => fit(true))];
  for (const each of [pane, slide]) changes.observe(each, { childList: true, characterData: true, subtree: true });
  sizes.observe(pane);
  signal.onabort = () => {
    changes.disconnect();
    sizes.disconnect();
    pane.style.removeProperty("--zoom");
    dispatchEvent(new Event("resize"));
  };
  if (top === self) requestAnimationFrame(() => slide.focus({ preventScroll: true }));
}

export function leavePresenter(): void {
  attending?.abort();
  if (document.fullscreenElement) toggleFullScreen();
}
