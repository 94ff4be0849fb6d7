// What the reader did to a picture, and doing it again to the live page, through the page's own listeners.
import { pointAt, type Place, type Spot } from "./places";

export interface Deed {
  /** The elements that it is done to. */
  places: Place[];
  /** Gets the live page's elements at those places. */
  redo: (...elements: HTMLElement[]) => void;
}

const HEARD = { bubbles: true, cancelable: true };

export const click = (element: HTMLElement): void => element.click();

export const openContextMenu = (element: HTMLElement): void => void element.dispatchEvent(new MouseEvent("contextmenu", HEARD));

export const press = (key: string, element: HTMLElement): void => void element.dispatchEvent(new KeyboardEvent("keydown", { ...HEARD, key }));

export function fill(value: string, field: HTMLElement): void {
  Object.assign(field, { value });
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, HEARD));
}

/** What is being typed there meanwhile stays. */
export function enter(line: string, field: HTMLElement): void {
  const unfinished = (field as HTMLTextAreaElement).value;
  fill(line, field);
  press("Enter", field);
  fill(unfinished, field);
}

export function drag(handle: HTMLElement, from: Spot, target: HTMLElement, to: Spot): void {
  const [start, end] = [pointAt(handle, from), pointAt(target, to)];
  const pointer = { ...HEARD, pointerType: "mouse", isPrimary: true };
  // Only a real pointer can be captured. All of this one's events go to the handle, as if it had been.
  const captured = { setPointerCapture: () => undefined, hasPointerCapture: () => true };
  Object.assign(handle, captured);
  handle.dispatchEvent(new PointerEvent("pointerdown", { ...pointer, ...start, buttons: 1 }));
  handle.dispatchEvent(new PointerEvent("pointermove", { ...pointer, ...end, buttons: 1 }));
  handle.dispatchEvent(new PointerEvent("pointerup", { ...pointer, ...end }));
  for (const method of Object.keys(captured)) Reflect.deleteProperty(handle, method);
}

export function dropFiles(files: File[]): void {
  const dataTransfer = new DataTransfer();
  for (const file of files) dataTransfer.items.add(file);
  dispatchEvent(new DragEvent("drop", { ...HEARD, dataTransfer }));
}
