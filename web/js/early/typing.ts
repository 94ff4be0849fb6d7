// The picture's editor takes typing and pasting, in a plain field that lies over its coloured lines.
import type { Editor } from "../editor";
import { format } from "../i18n";
import { isReadOnly } from "../options";
import { h } from "../h";

export class Typing {
  readonly #field: HTMLTextAreaElement;

  constructor(
    root: Element,
    private readonly text: string,
    onInput: () => void,
  ) {
    const ariaLabel = format("page-scenario-yaml");
    const plain = { wrap: "off", spellcheck: false, autocapitalize: "off", readOnly: isReadOnly() };
    const field = (this.#field = h("textarea", { ...plain, className: "early-text", ariaLabel, value: text }));
    field.setSelectionRange(0, 0);
    field.addEventListener("input", onInput);
    // The coloured lines follow neither, so the field shows its own text from then on.
    for (const type of ["input", "scroll"]) field.addEventListener(type, () => field.classList.add("early-text-own"));
    root.querySelector(".editor-preview")?.after(field);
  }

  get hasFocus(): boolean {
    return document.activeElement === this.#field;
  }

  /** Call it while the field is still on the page. */
  handOver(editor: Editor): void {
    const { value, selectionStart, selectionEnd } = this.#field;
    if (value !== this.text) editor.change(value, false);
    if (this.hasFocus) editor.select(selectionStart, selectionEnd);
  }

  get isChanged(): boolean {
    return this.#field.value !== this.text;
  }
}
