// A drag on a picture. What is carried follows the pointer, and waits where it was taken.
import { drag, type Deed } from "./deeds";
import { placeOf, spotIn, type Spot } from "./places";

/** How far the pointer travels, in pixels, before a press is a drag and no longer a click. */
const SLACK = 5;
/** In pixels, between two cards. */
const GAP = 10;

export class Carry {
  /** The card, the pod or the splitter. */
  readonly load: HTMLElement;
  /** What it may be dropped on. */
  readonly #targets: string;
  readonly #from: Spot;
  /** Where an earlier drag left it. */
  readonly #rest: string;
  #target: Element | undefined;
  hasMoved = false;

  static begun(press: PointerEvent, root: Element): Carry | undefined {
    // A finger that moves off a pod is scrolling.
    const handles = `.splitter, [data-node] > header${press.pointerType === "touch" ? "" : ", [data-pod]"}`;
    const handle = (press.target as Element).closest<HTMLElement>(handles);
    return handle && press.button === 0 ? new Carry(press, handle, root) : undefined;
  }

  private constructor(
    private readonly press: PointerEvent,
    private readonly handle: HTMLElement,
    private readonly root: Element,
  ) {
    this.load = handle.closest("[data-pod], [data-node]") ?? handle;
    this.#targets = this.load.matches("[data-pod]") ? "[data-node]" : this.load.matches("[data-node]") ? "[data-zone]" : ".panes";
    this.#from = spotIn(handle, press);
    this.#rest = this.load.style.translate;
  }

  follow({ clientX, clientY, pointerId }: PointerEvent): void {
    if (pointerId !== this.press.pointerId) return;
    const [across, down] = [clientX - this.press.clientX, clientY - this.press.clientY];
    this.hasMoved ||= Math.max(Math.abs(across), Math.abs(down)) > SLACK;
    if (!this.hasMoved) return;
    const [left = 0, top = 0] = this.#rest.split(" ").map((length) => Number.parseFloat(length) || 0);
    const axis = this.load.getAttribute("aria-orientation");
    this.load.style.translate = `${axis === "horizontal" ? 0 : left + across}px ${axis === "vertical" ? 0 : top + down}px`;
    this.load.classList.add("early-carried");
    const under = document.elementsFromPoint(clientX, clientY).find((element) => element.matches(this.#targets));
    this.#aimAt(under);
  }

  #aimAt(target: Element | undefined): void {
    this.#target?.classList.remove("zone-target");
    this.#target = target;
    if (target?.matches("[data-zone]") && !target.contains(this.load)) target.classList.add("zone-target");
  }

  /** Nothing if it was dropped nowhere, or where it came from. It is then back in its own place. */
  drop(release: PointerEvent): Deed | undefined {
    const target = this.#target;
    this.#aimAt(undefined);
    if (!target || (target.contains(this.load) && !this.load.matches(".splitter"))) {
      this.load.style.translate = "";
      this.load.classList.remove("early-carried");
      return undefined;
    }
    const [from, to] = [this.#from, spotIn(target, release)];
    if (target.matches("[data-zone]")) this.#setDownIn(target);
    return { places: [placeOf(this.handle, this.root), placeOf(target, this.root)], redo: (handle, live) => drag(handle, from, live, to) };
  }

  /** Below the zone's own cards and those that were dropped there before, so that it hides none. */
  #setDownIn(zone: Element): void {
    this.load.style.translate = "";
    const box = (element: Element): DOMRect => element.getBoundingClientRect();
    const [area, home] = [box(zone), box(this.load.closest("[data-zone]") ?? zone)];
    const cards = [...this.root.querySelectorAll("[data-zone] :is(header, [data-node], [data-disk])")].map(box);
    const bottoms = cards.filter(({ left }) => left >= area.left && left < area.right).map(({ bottom }) => bottom);
    this.load.style.translate = `${area.left - home.left}px ${Math.max(...bottoms) + GAP - box(this.load).top}px`;
  }

  cancel(): void {
    this.#aimAt(undefined);
    this.load.style.translate = this.#rest;
    this.load.classList.toggle("early-carried", this.#rest !== "");
  }
}
