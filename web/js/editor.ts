// The scenario's text. Its history is the page's only undo stack, since every action is a change to the text.
//
// CodeMirror is as large as the rest of the page, so it is loaded only if the editor's pane shows, and after the
// first view. Until then the text and its history are kept plainly, and CodeMirror takes both over.
import type { Diagnostic } from "@codemirror/lint";

import type { CodeEditor } from "./code-editor";
import { editorWanted, showPreview } from "./editor-preview";
import { isReadOnly } from "./options";
import { TrackedText, difference, spliced, type Splice } from "./splice";

const MOST_UNDONE = 100;
/** In milliseconds: how long the editor waits for the board to show a control's change before it shows it itself. */
const LONGEST_LAG = 200;
/** In characters. A shorter text is being typed still, and is no loss. */
const SHORTEST_REPLACED = 60;

class PlainText {
  /** Oldest first, those that were undone included. */
  #versions = [""];
  #at = 0;
  #fileName = "";
  #isLocked = false;

  constructor(private readonly onChange: (splice: Splice) => void) {}

  text = (): string => this.#versions[this.#at] ?? "";
  canUndo = (): boolean => this.#at > 0;
  canRedo = (): boolean => this.#at + 1 < this.#versions.length;
  undo = (): void => this.#goTo(this.#at - 1);
  redo = (): void => this.#goTo(this.#at + 1);

  open(text: string, fileName: string, isLocked: boolean): void {
    [this.#versions, this.#at, this.#fileName, this.#isLocked] = [[text], 0, fileName, isLocked];
  }

  change(splice: Splice): void {
    this.#versions = [...this.#versions.slice(0, this.#at + 1).slice(-MOST_UNDONE), spliced(this.text(), splice)];
    this.#at = this.#versions.length - 1;
  }

  #goTo(version: number): void {
    if (!(version in this.#versions)) return;
    const before = this.text();
    this.#at = version;
    this.onChange(difference(before, this.text()));
  }

  handOver(editor: CodeEditor): void {
    const [first = "", ...later] = this.#versions;
    editor.open(first, this.#fileName, this.#isLocked);
    later.forEach((text, before) => editor.change(difference(this.#versions[before] ?? "", text), true));
    later.slice(this.#at).forEach(() => editor.undo());
  }
}

/** As CodeMirror keeps it. Offsets into the text must not change when it takes over. */
const withPlainBreaks = (text: string): string => text.replace(/\r\n?/g, "\n");

const hasEffect = ({ from, to, insert }: Splice): boolean => !isReadOnly() && (from < to || insert !== "");

export class Editor {
  #held: PlainText | CodeEditor;
  #code: CodeEditor | undefined;
  readonly #tracked = new TrackedText();
  /** Changes that are in the text, and that `#held` has yet to be told of. */
  #lagging: Splice[] = [];
  #holder: HTMLElement | undefined;
  #words: [label: string, hint: string] = ["", ""];
  #collected: Diagnostic[] = [];
  #problems: Diagnostic[] = [];
  #revealed: [number, number] | undefined;
  #selected: [number, number] | undefined;
  readonly #watch = new ResizeObserver(() => void this.#loadIfShowing());
  /** Hears, while the text is still whole, that the user is pasting over most of it or deleting most of it. */
  beforeReplacing: (() => void) | undefined;

  /** `onChange` hears of every change but those of {@link open}. */
  constructor(private readonly onChange: () => void) {
    this.#held = new PlainText((splice) => this.#changedByUser(splice));
  }

  mount(holder: HTMLElement, label: string, hint: string): void {
    [this.#holder, this.#words] = [holder, [label, hint]];
    holder.addEventListener("focusin", () => this.catchUp());
    if (this.#code) this.#code.mount(holder, label, hint);
    else this.#watch.observe(holder);
  }

  async #loadIfShowing(): Promise<void> {
    if (!this.#holder?.offsetWidth) return;
    this.#preview();
    await editorWanted;
    const part = await import("./code-editor").catch((error: Error) => this.#holder?.replaceChildren(error.message));
    if (!part || !(this.#held instanceof PlainText)) return;
    this.#watch.disconnect();
    const code = new part.CodeEditor((splice) => this.#code && this.#changedByUser(splice));
    const hadFocus = this.#holder.matches(":focus-within");
    this.#holder.replaceChildren();
    code.mount(this.#holder, ...this.#words);
    this.#held.handOver(code);
    this.#held = this.#code = code;
    code.showProblems(this.#problems);
    if (this.#revealed) code.reveal(...this.#revealed);
    if (this.#selected) code.select(...this.#selected);
    if (hadFocus) this.#holder.querySelector<HTMLElement>("[role=textbox]")?.focus();
  }

  #preview(): void {
    if (!this.#code && this.#holder) showPreview(this.#holder, this.text());
  }

  text(): string {
    return this.#tracked.text;
  }

  /** In UTF-16 units. */
  length(): number {
    return this.#tracked.text.length;
  }

  /** All that has changed since the last call. */
  takeSplice(): Splice {
    return this.#tracked.take();
  }

  #changedByUser(splice: Splice): void {
    if (splice.to - splice.from > Math.max(this.length() / 2, SHORTEST_REPLACED)) this.beforeReplacing?.();
    this.#changed(splice);
  }

  #changed(splice: Splice): void {
    this.#tracked.change(splice);
    this.onChange();
  }

  /** Shows another text, with no history, in the language that its file's name suggests. */
  open(text: string, fileName: string, isLocked = false): void {
    [this.#lagging, this.#revealed] = [[], undefined];
    this.#tracked.change({ from: 0, to: this.length(), insert: withPlainBreaks(text) });
    this.#held.open(this.text(), fileName, isLocked);
    this.#preview();
  }

  /** Shows a text that cannot be edited. Where it takes another's place, the lines that differ are tinted. */
  show(text: string, fileName: string): void {
    const [before, splice] = [this.length(), difference(this.text(), withPlainBreaks(text))];
    if (!this.#code || splice.to - splice.from >= before / 2) return this.open(text, fileName, true);
    this.#tracked.change(splice);
    this.#code.change(splice, true);
  }

  /** The offset of a column of a line. The line counts from 1, and the column from 0. */
  offsetAt(line: number, column: number): number {
    const lines = this.text().split("\n", line);
    const last = lines.pop() ?? "";
    return lines.reduce((sum, each) => sum + each.length + 1, Math.min(column, last.length));
  }

  /** Changes the text as one step of undo. With `mark`, shows and tints the lines that changed. */
  change(text: string, mark: boolean): void {
    const splice = difference(this.text(), withPlainBreaks(text));
    if (!hasEffect(splice)) return;
    this.catchUp();
    this.#held.change(splice, mark);
    this.#changed(splice);
  }

  /** As {@link change}, for a control. Drawing it waits for {@link catchUp}, unless the user may be typing. */
  splice(from: number, to: number, insert: string): void {
    const splice = { from, to, insert: withPlainBreaks(insert) };
    if (!hasEffect(splice)) return;
    this.#lagging.push(splice);
    if (this.#holder?.matches(":focus-within")) this.catchUp();
    else setTimeout(() => this.catchUp(), LONGEST_LAG);
    this.#changed(splice);
  }

  catchUp(): void {
    if (this.#lagging.length === 0) return;
    for (const splice of this.#lagging.splice(0)) this.#held.change(splice, true);
    this.#code?.showProblems(this.#problems);
  }

  reveal(from: number, to: number): void {
    this.catchUp();
    this.#revealed = [from, to];
    this.#code?.reveal(from, to);
  }

  /** Takes the focus, with this selection, as soon as CodeMirror is there. */
  select(anchor: number, head: number): void {
    this.#selected = [anchor, head];
    this.#code?.select(anchor, head);
  }

  /** Collects a problem for the next {@link showProblems}. */
  addProblem(from: number, to: number, severity: Diagnostic["severity"], message: string): void {
    this.#collected.push({ from, to, severity, message });
  }

  showProblems(): void {
    [this.#problems, this.#collected] = [this.#collected, []];
    if (this.#lagging.length === 0) this.#code?.showProblems(this.#problems);
  }

  undo(): void {
    this.catchUp();
    this.#held.undo();
  }

  redo(): void {
    this.catchUp();
    this.#held.redo();
  }

  canUndo(): boolean {
    return this.#lagging.length > 0 || this.#held.canUndo();
  }

  canRedo(): boolean {
    return this.#lagging.length === 0 && this.#held.canRedo();
  }
}
