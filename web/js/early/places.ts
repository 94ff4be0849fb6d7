// Finds in the live page what was pointed at in its picture.

/** What keeps its identity wherever a change takes it. */
const LANDMARKS = ["data-pod", "data-node", "data-zone"];

export interface Place {
  /** A selector for the nearest landmark around it. Without one, the path begins at the root. */
  landmark?: string;
  /** Which child to take at each level. */
  path: number[];
  name: string;
}

/** What the reader took it for. A flip and a pod are the same whatever they say. */
function nameOf(element: Element): string {
  const given = ["data-flip", ...LANDMARKS, "aria-label"].map((name) => element.getAttribute(name)).find((name) => name !== null);
  return `${element.tagName} ${given ?? (element.closest("label") ?? element).textContent}`;
}

export function placeOf(element: Element, root: Element): Place {
  const path: number[] = [];
  for (let at = element; at !== root && at.parentElement; at = at.parentElement) {
    const mark = LANDMARKS.find((name) => at.hasAttribute(name));
    if (mark) return { landmark: `[${mark}="${CSS.escape(at.getAttribute(mark) ?? "")}"]`, path, name: nameOf(element) };
    path.unshift([...at.parentElement.children].indexOf(at));
  }
  return { path, name: nameOf(element) };
}

/** Whatever lies there now. */
export function elementAt({ landmark, path }: Place, root: Element): HTMLElement | undefined {
  const start = landmark ? (root.querySelector(landmark) ?? undefined) : root;
  return path.reduce((element, index) => element?.children[index], start) as HTMLElement | undefined;
}

export const isStill = (element: Element | undefined, { name }: Place): element is HTMLElement =>
  element?.isConnected === true && nameOf(element) === name;

/** A point that moves with its element: its distances from the left and the top, as shares of the element's size. */
export type Spot = [across: number, down: number];

export function spotIn(element: Element, { clientX, clientY }: MouseEvent): Spot {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [(clientX - x) / width, (clientY - y) / height];
}

export function pointAt(element: Element, [across, down]: Spot): { clientX: number; clientY: number } {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { clientX: x + across * width, clientY: y + down * height };
}
