// What the page does differently inside another page.
import { showsPicture } from "./early/stand-in";
import { isSettled } from "./first-view";
import { showTheme, withOptions } from "./options";
import { viewOf } from "./view";

/** What the page tells `<skewlab-playground>`. It holds nothing of the scenario, so any parent may hear it. */
export interface FrameMessage {
  skewlab: "height";
  pixels: number;
}

/** What the element tells the page. */
export interface HostMessage {
  skewlab: "theme";
  theme: string;
}

/** Room for a menu or a dialog. */
const LEAST_HEIGHT = 340;
const HEIGHT_WITHOUT_BOARD = 440;
const MOST_HEIGHT = 960;

/** The height at which the board would need no scrolling. */
function wantedHeight(): number {
  const [scroller, canvas] = [".board-scroll", ".board-canvas"].map((part) => document.querySelector(part));
  if (!scroller?.clientWidth || !canvas) return HEIGHT_WITHOUT_BOARD;
  document.documentElement.toggleAttribute("data-measuring", true);
  const height = Math.ceil(innerHeight - scroller.clientHeight + canvas.getBoundingClientRect().height) + 1;
  document.documentElement.toggleAttribute("data-measuring", false);
  return Math.min(Math.max(height, LEAST_HEIGHT), MOST_HEIGHT);
}

/** At one width the frame only grows, so that the host's text does not jump about while the reader experiments. */
function reportHeight(): void {
  let told = { width: 0, pixels: 0 };
  let timer: number | undefined;
  const measure = (): void => {
    timer = undefined;
    if (!isSettled() && !showsPicture()) return;
    const pixels = wantedHeight();
    // A scrollbar that comes or goes on the host is no new width.
    if (Math.abs(innerWidth - told.width) < 24 && pixels <= told.pixels) return;
    told = { width: innerWidth, pixels };
    parent.postMessage({ skewlab: "height", pixels } satisfies FrameMessage, "*");
  };
  const soon = (): void => void (timer ??= setTimeout(measure, 100));
  new MutationObserver(soon).observe(document.body, { childList: true, subtree: true, attributeFilter: ["aria-busy"] });
  addEventListener("resize", soon);
  soon();
}

/** A frame shares its host's history, so a link within the page replaces the entry instead of adding one. */
function followLinkInPlace(event: MouseEvent): void {
  const link = (event.target as Element).closest('a[href^="#"]');
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  location.replace(`#${withOptions(link.getAttribute("href")?.slice(1) ?? "", false)}`);
}

/** A sandbox without `allow-forms` drops the submit event, though the page's forms are sent nowhere. */
function submitByHand(event: MouseEvent | KeyboardEvent): void {
  const target = event.target as Element;
  const isEnter = event instanceof KeyboardEvent && event.key === "Enter" && !event.isComposing;
  const submits = event instanceof KeyboardEvent ? isEnter && target.matches("input") : target.closest("[type=submit]");
  const form = target.closest("form");
  if (!submits || !form || event.defaultPrevented) return;
  event.preventDefault();
  if (form.reportValidity()) form.dispatchEvent(new SubmitEvent("submit", { bubbles: true, cancelable: true }));
}

/** Resolves once any of the element is on the reader's screen, however deep the frame lies in its host. */
export function untilInView(element: Element): Promise<void> {
  return new Promise((resolve) => {
    const watch = new IntersectionObserver((seen) => {
      if (!seen.some((entry) => entry.isIntersecting)) return;
      watch.disconnect();
      resolve();
    });
    watch.observe(element);
  });
}

export function behaveAsGuest(): void {
  reportHeight();
  addEventListener("click", followLinkInPlace);
  addEventListener("click", submitByHand);
  addEventListener("keydown", submitByHand);
  addEventListener("message", ({ source, data }: MessageEvent<Partial<HostMessage> | null>) => {
    if (source === parent && data?.skewlab === "theme") showTheme(viewOf(() => String(data.theme)).theme);
  });
}
