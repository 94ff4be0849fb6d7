// Pods glide: each one that moved is drawn in its new place, and animated from where it or its forerunner was.

const GLIDE: KeyframeAnimationOptions = { duration: 450, easing: "cubic-bezier(0.3, 0, 0.1, 1)" };
/** Past this many pods, measuring them costs more than the motion tells. */
const MOST_PODS = 600;

let places = new Map<string, DOMRect>();

function pods(): Map<string, HTMLElement> {
  const found = document.querySelectorAll<HTMLElement>("[data-pod]");
  if (found.length > MOST_PODS || matchMedia("(prefers-reduced-motion: reduce)").matches) return new Map();
  return new Map([...found].map((pod) => [pod.dataset.pod ?? "", pod]));
}

/** Call before the board changes. */
export function rememberPlaces(): void {
  places = new Map([...pods()].map(([name, pod]) => [name, pod.getBoundingClientRect()]));
}

/** Call after. `origins[i]` names the pod that `moved[i]` sets out from, or is empty for a newcomer. */
export function glide(moved: string[], origins: string[]): void {
  const drawn = pods();
  moved.forEach((name, index) => {
    const pod = drawn.get(name);
    if (!pod) return;
    const from = places.get(origins[index] ?? "");
    const to = pod.getBoundingClientRect();
    const start = from
      ? { transform: `translate(${from.x - to.x}px, ${from.y - to.y}px)` }
      : { transform: "scale(0.6)", opacity: 0 };
    pod.animate([{ ...start, zIndex: 5 }, { transform: "none", zIndex: 5 }], GLIDE);
  });
}
