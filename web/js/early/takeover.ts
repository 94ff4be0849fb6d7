// The live page takes a picture's place, and goes on from where the reader is.
import { isEngineIdle } from "../engine";
import { isSettled } from "../first-view";
import { afterPaint } from "../motion";
import { isEmbed } from "../options";
import { fill, type Deed } from "./deeds";
import { elementAt, isStill, placeOf } from "./places";
import { sayNotCarriedOut } from "./status";

/** In milliseconds: how long a deed waits for work that the one before has begun, such as the outage matrix. */
const PATIENCE = 1000;

export async function until(holds: () => boolean): Promise<void> {
  while (!holds()) await afterPaint();
}

function untilEngineRests(): Promise<void> {
  const deadline = performance.now() + PATIENCE;
  return until(() => isEngineIdle() || performance.now() > deadline);
}

/** Notes the focus, what was scrolled and what was typed. The function that it gives puts them in the live page. */
export function readingState(picture: Element): (live: Element) => void {
  const scrolled = [...picture.querySelectorAll(":not(.early-text)")].filter(({ scrollLeft, scrollTop }) => scrollLeft || scrollTop);
  const scrolls = scrolled.map((element) => [placeOf(element, picture), element.scrollLeft, element.scrollTop] as const);
  const commandLine = ".command-line textarea";
  const typed = picture.querySelector<HTMLTextAreaElement>(commandLine)?.value;
  const active = picture.contains(document.activeElement) ? document.activeElement : null;
  const focus = active && placeOf(active, picture);
  return (live) => {
    for (const [place, left, top] of scrolls) elementAt(place, live)?.scrollTo({ left, top, behavior: "instant" });
    const field = live.querySelector<HTMLElement>(commandLine);
    if (field && typed) fill(typed, field);
    // The live page would have focused its heading, had it been on the screen.
    const heading = isEmbed() ? undefined : live.querySelector<HTMLElement>(".lesson-title, .course-page h2");
    (focus ? elementAt(focus, live) : heading)?.focus({ preventScroll: true });
  };
}

/** Does each in turn, once the one before has been played. One whose subject has gone by then is left out. */
export async function redo(deeds: Deed[], live: Element): Promise<void> {
  // They are looked up while the page is still as its picture was.
  const found = deeds.map(({ places }) => places.map((place) => elementAt(place, live)));
  const elsewhere = new AbortController();
  const { signal } = elsewhere;
  for (const type of ["hashchange", "paste", "drop"]) addEventListener(type, (event) => event.isTrusted && elsewhere.abort(), { capture: true, signal });
  addEventListener("click", ({ target }) => (target as Element).closest("[role=menuitem]") && elsewhere.abort(), { capture: true, signal });
  let done = 0;
  for (const [index, { places, redo }] of deeds.entries()) {
    if (index > 0) {
      await afterPaint();
      await untilEngineRests();
      await until(() => isSettled());
    }
    if (signal.aborted || live.querySelector("dialog[open]")) break;
    const subjects = places.flatMap((place, at) => {
      const candidates = [found[index]?.[at], place.landmark ? elementAt(place, live) : undefined];
      return candidates.find((element) => isStill(element, place)) ?? [];
    });
    if (subjects.length < places.length) continue;
    live.querySelector<HTMLElement>(".menu-backdrop")?.click();
    redo(...subjects);
    done++;
  }
  elsewhere.abort();
  if (done < deeds.length) sayNotCarriedOut();
}
