// Keeps what the reader does to a picture, and marks it as kept.
import { format } from "../i18n";
import { isReadOnly } from "../options";
import { Carry } from "./carrying";
import { click, dropFiles, enter, fill, openContextMenu, press, type Deed } from "./deeds";
import { placeOf } from "./places";

/** Links are not among them, since they work as they are. */
const CLICKED = "button, summary, input[type=radio], input[type=checkbox]";

interface Kept extends Deed {
  /** Which sort of deed it is. */
  sort: string;
  marked: HTMLElement;
}

export class Keeper {
  readonly #listening = new AbortController();
  #kept: Kept[] = [];
  #carry: Carry | undefined;
  /** The click that ends a drag is none. */
  #hasDragged = false;
  /** Another text is to come, so the picture's board is not the one that a deed would be done to. */
  #isOutdated = false;
  isPressed = false;

  /** `say` tells the reader how things stand. */
  constructor(
    private readonly root: HTMLElement,
    private readonly say: (words: string) => void,
  ) {
    this.#on("pointerdown", (event) => this.#pointerDown(event));
    this.#on("pointermove", (event) => this.#carry?.follow(event));
    this.#on("pointerup", (event) => this.#pointerUp(event));
    this.#on("pointercancel", () => this.#letGo());
    this.#on("click", (event) => this.#click(event));
    this.#on("contextmenu", (event) => this.#contextMenu(event));
    this.#on("change", (event) => this.#change(event));
    this.#on("keydown", (event) => this.#key(event));
    this.#on("dragover", (event) => this.#holdFiles(event));
    this.#on("drop", (event) => this.#drop(event));
  }

  get deeds(): Deed[] {
    return this.#kept;
  }

  stop(): void {
    this.#listening.abort();
  }

  /** The reader has changed the text. What was done to its board no longer holds. */
  outdate(): void {
    this.#forget(() => true);
    this.#isOutdated = true;
    this.root.querySelector(".board")?.classList.add("board-stale");
    this.#report();
  }

  #report(): void {
    this.say(this.#kept.length > 0 || this.#isOutdated ? format("loading-kept") : format("loading-engine"));
  }

  #on<Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void): void {
    addEventListener(type, listener, { capture: true, signal: this.#listening.signal });
  }

  #forget(isForgotten: (kept: Kept) => boolean): void {
    const forgotten = this.#kept.filter(isForgotten);
    this.#kept = this.#kept.filter((kept) => !forgotten.includes(kept));
    for (const { marked, sort } of forgotten) {
      marked.classList.toggle("early-kept", this.#kept.some((kept) => kept.marked === marked));
      if (sort === "drag") marked.style.translate = "";
    }
    this.#report();
  }

  #keep(sort: string, marked: HTMLElement, deed: Deed): void {
    if (this.#isOutdated) return;
    this.#kept.push({ ...deed, sort, marked });
    marked.classList.add("early-kept");
    this.#report();
  }

  #keepOn(sort: string, element: HTMLElement, redo: Deed["redo"]): void {
    this.#keep(sort, element, { places: [placeOf(element, this.root)], redo });
  }

  /** Someone who sees no result tries again, and does not mean it twice. */
  #keepOnce(sort: string, element: HTMLElement, redo: Deed["redo"]): void {
    this.#forget((kept) => kept.sort === sort && kept.marked === element);
    this.#keepOn(sort, element, redo);
  }

  #pointerDown(event: PointerEvent): void {
    // The live page may be listening already, and would take the picture's pod for its own.
    event.stopPropagation();
    [this.isPressed, this.#hasDragged] = [event.button === 0, false];
    this.#carry = isReadOnly() || this.#isOutdated ? undefined : Carry.begun(event, this.root);
  }

  #pointerUp(event: PointerEvent): void {
    const carry = this.#carry;
    [this.isPressed, this.#carry] = [false, undefined];
    carry?.follow(event);
    if (!carry?.hasMoved) return;
    this.#hasDragged = true;
    // It may have been dropped elsewhere before.
    const { translate } = carry.load.style;
    this.#forget((kept) => kept.sort === "drag" && kept.marked === carry.load);
    carry.load.style.translate = translate;
    const deed = carry.drop(event);
    if (deed) this.#keep("drag", carry.load, deed);
  }

  #letGo(): void {
    this.#carry?.cancel();
    [this.isPressed, this.#carry] = [false, undefined];
  }

  #click(event: MouseEvent): void {
    const control = (event.target as Element).closest<HTMLElement>(CLICKED);
    if (!control || (this.#hasDragged && event.detail > 0)) return;
    if (control instanceof HTMLInputElement && control.type === "radio") {
      this.#forget(({ marked }) => marked.getAttribute("name") === control.name);
    }
    // These show their result at once, or are meant to be repeated.
    if (control.matches("input, summary, .adds-up, .stepper button")) this.#keepOn("click", control, click);
    else this.#keepOnce("click", control, click);
  }

  #contextMenu(event: MouseEvent): void {
    const subject = (event.target as Element).closest<HTMLElement>("[data-pod], [data-node] > header");
    this.#letGo();
    if (!subject) return;
    event.preventDefault();
    this.#keepOnce("menu", subject, openContextMenu);
  }

  #change({ target }: Event): void {
    const field = target as HTMLInputElement;
    const { value } = field;
    if (field.matches("select, input[type=range]")) this.#keepOnce("fill", field, (live) => fill(value, live));
  }

  #key(event: KeyboardEvent): void {
    const [field, { key }] = [event.target as HTMLTextAreaElement, event];
    const isUndo = key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
    if (field.matches(".command-line textarea") && key === "Enter" && !event.shiftKey && !event.isComposing) {
      const line = field.value;
      if (!this.#isOutdated && line.trim()) {
        this.#keepOn("command", field, (live) => enter(line, live));
        field.value = "";
      }
    } else if (field.matches(".node-name, .splitter") && key.startsWith("Arrow")) this.#keepOn("key", field, (live) => press(key, live));
    else if (field.matches("textarea")) return;
    else if (key === "Escape" && this.#carry) this.#letGo();
    else if (key === "Escape") this.#forget(({ marked }) => !marked.matches("input"));
    else if (isUndo) this.#forget((kept) => kept === this.#kept.at(-1) && !kept.marked.matches("input"));
    else return;
    event.preventDefault();
  }

  /** The browser would otherwise leave the page for the file. */
  #holdFiles(event: DragEvent): boolean {
    if (!event.dataTransfer?.types.includes("Files")) return false;
    event.preventDefault();
    event.stopImmediatePropagation();
    return true;
  }

  #drop(event: DragEvent): void {
    if (!this.#holdFiles(event)) return;
    // A folder can be read only from the event that brought it.
    const items = [...(event.dataTransfer?.items ?? [])];
    if (items.some((item) => item.webkitGetAsEntry()?.isDirectory)) return this.say(format("loading-no-folder"));
    const files = [...(event.dataTransfer?.files ?? [])];
    this.outdate();
    this.#kept.push({ sort: "files", marked: this.root, places: [], redo: () => dropFiles(files) });
  }
}
