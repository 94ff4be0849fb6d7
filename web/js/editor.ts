// The scenario's text. Its history is the page's only undo stack, since every action is a change to the text.
//
// CodeMirror is as large as the rest of the page, so it is loaded only once the editor's pane shows. Until then the
// text and its history are kept plainly, and CodeMirror takes both over.
import type { Diagnostic } from "@codemirror/lint";

import type { CodeEditor } from "./code-editor";
import { isReadOnly } from "./options";

const MOST_UNDONE = 100;

class PlainText {
  /** Oldest first, those that were undone included. */
  #versions = [""];
  #at = 0;
  #fileName = "";

  constructor(private readonly onChange: () => void) {}

  text = (): string => this.#versions[this.#at] ?? "";
  canUndo = (): boolean => this.#at > 0;
  canRedo = (): boolean => this.#at + 1 < this.#versions.length;
  undo = (): void => this.#goTo(this.#at - 1);
  redo = (): void => this.#goTo(this.#at + 1);

  open(text: string, fileName: string): void {
    [this.#versions, this.#at, this.#fileName] = [[text], 0, fileName];
  }

  change(text: string): void {
    if (text === this.text()) return;
    this.#versions = [...this.#versions.slice(0, this.#at + 1).slice(-MOST_UNDONE), text];
    this.#goTo(this.#versions.length - 1);
  }

  #goTo(version: number): void {
    if (!(version in this.#versions)) return;
    this.#at = version;
    this.onChange();
  }

  handOver(editor: CodeEditor): void {
    const [first = "", ...later] = this.#versions;
    editor.open(first, this.#fileName);
    later.forEach((text) => editor.change(text, true));
    later.slice(this.#at).forEach(() => editor.undo());
  }
}

/** As CodeMirror keeps it. Offsets into the text must not change when it takes over. */
const withPlainBreaks = (text: string): string => text.replace(/\r\n?/g, "\n");

export class Editor {
  #held: PlainText | CodeEditor;
  #code: CodeEditor | undefined;
  #holder: HTMLElement | undefined;
  #words: [label: string, hint: string] = ["", ""];
  #collected: Diagnostic[] = [];
  #problems: Diagnostic[] = [];
  #revealed: [number, number] | undefined;
  readonly #watch = new ResizeObserver(() => void this.#loadIfShowing());

  /** `onChange` hears of every change but those of {@link open}. */
  constructor(private readonly onChange: () => void) {
    this.#held = new PlainText(onChange);
  }

  mount(holder: HTMLElement, label: string, hint: string): void {
    [this.#holder, this.#words] = [holder, [label, hint]];
    if (this.#code) this.#code.mount(holder, label, hint);
    else this.#watch.observe(holder);
  }

  async #loadIfShowing(): Promise<void> {
    if (!this.#holder?.offsetWidth) return;
    const part = await import("./code-editor").catch((error: Error) => this.#holder?.replaceChildren(error.message));
    if (!part || !(this.#held instanceof PlainText)) return;
    this.#watch.disconnect();
    const code = new part.CodeEditor(() => this.#code && this.onChange());
    this.#holder.replaceChildren();
    code.mount(this.#holder, ...this.#words);
    this.#held.handOver(code);
    this.#held = this.#code = code;
    code.showProblems(this.#problems);
    if (this.#revealed) code.reveal(...this.#revealed);
  }

  text(): string {
    return this.#held.text();
  }

  /** Shows another text, with no history, in the language that its file's name suggests. */
  open(text: string, fileName: string): void {
    this.#held.open(withPlainBreaks(text), fileName);
  }

  /** Changes the text as one step of undo. With `mark`, shows and tints the lines that changed. */
  change(text: string, mark: boolean): void {
    if (!isReadOnly()) this.#held.change(withPlainBreaks(text), mark);
  }

  reveal(from: number, to: number): void {
    this.#revealed = [from, to];
    this.#code?.reveal(from, to);
  }

  /** Collects a problem for the next {@link showProblems}. */
  addProblem(from: number, to: number, severity: Diagnostic["severity"], message: string): void {
    this.#collected.push({ from, to, severity, message });
  }

  showProblems(): void {
    [this.#problems, this.#collected] = [this.#collected, []];
    this.#code?.showProblems(this.#problems);
  }

  undo(): void {
    this.#held.undo();
  }

  redo(): void {
    this.#held.redo();
  }

  canUndo(): boolean {
    return this.#held.canUndo();
  }

  canRedo(): boolean {
    return this.#held.canRedo();
  }
}
