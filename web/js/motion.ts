// Pods glide: each one that moved is drawn in its new place, and animated from where it or its forerunner was.

const GLIDE: KeyframeAnimationOptions = { duration: 450, easing: "cubic-bezier(0.3, 0, 0.1, 1)" };
/** In milliseconds. A hidden page paints nothing, and is not waited for. */
const LONGEST_FRAME = 100;

let places = new Map<string, DOMRect>();

/** The pods by name and, on a folded board, the nodes, from which pods set out that had no name there. */
function pods(): Map<string, HTMLElement> {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return new Map();
  const found = document.querySelectorAll<HTMLElement>("[data-pod], .tile [data-node]");
  return new Map([...found].map((each) => [each.dataset.pod ?? each.dataset.node ?? "", each]));
}

/** Call before the board changes. */
export function rememberPlaces(): void {
  places = new Map([...pods()].map(([name, pod]) => [name, pod.getBoundingClientRect()]));
}

/** Call after. `origins[i]` names the pod that `moved[i]` sets out from, or is empty for a newcomer. */
export function glide(moved: string[], origins: string[]): void {
  const drawn = pods();
  // All are measured first, as each animation would make the next measurement lay the page out again.
  const ends = moved.map((name) => drawn.get(name)?.getBoundingClientRect());
  moved.forEach((name, index) => {
    const [from, to] = [places.get(origins[index] ?? ""), ends[index]];
    if (!to) return;
    const start = from
      ? { transform: `translate(calc(${from.x - to.x}px / var(--zoom, 1)), calc(${from.y - to.y}px / var(--zoom, 1)))` }
      : { transform: "scale(0.6)", opacity: 0 };
    drawn.get(name)?.animate([{ ...start, zIndex: 5 }, { transform: "none", zIndex: 5 }], GLIDE);
  });
}

/** Scrolls to a node's card, and rings it for a moment. */
export function showNode(card: HTMLElement): void {
  card.scrollIntoView({ block: "nearest", inline: "nearest" });
  card.classList.add("node-shown");
}

export function afterPaint(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, LONGEST_FRAME);
  });
}
