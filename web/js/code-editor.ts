// CodeMirror, which `editor.ts` loads once an editor shows.
import * as commands from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { foldGutter, foldKeymap, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, EditorState, type Extension, type Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { hcl } from "codemirror-lang-hcl";
import { StyleModule } from "style-mod";

import { format, isReadOnly } from "./host";
import { changedLines, markLines } from "./marks";
import type { Splice } from "./splice";

// CodeMirror would write a style element, which a strict Content-Security-Policy forbids. An adopted sheet is allowed.
const sheet = new CSSStyleSheet();
const styles = new Set<StyleModule>();
document.adoptedStyleSheets.push(sheet);
StyleModule.mount = (_root, wanted) => {
  const modules = [wanted].flat();
  if (modules.every((module) => styles.has(module))) return;
  // They come in rising order of precedence, so known ones move to the end as well.
  for (const module of modules) {
    styles.delete(module);
    styles.add(module);
  }
  sheet.replaceSync([...styles].map((module) => module.getRules()).join("\n"));
};

/** CodeMirror's own words, which it looks up by their English. */
const phrases = (): Record<string, string> => ({
  Find: format("page-search-find"),
  Replace: format("page-search-replacement"),
  next: format("page-search-next"),
  previous: format("page-search-previous"),
  all: format("page-search-all"),
  "match case": format("page-search-case"),
  regexp: format("page-search-regexp"),
  "by word": format("page-search-word"),
  replace: format("page-search-replace"),
  "replace all": format("page-search-replace-all"),
  close: format("page-dismiss"),
  "Fold line": format("page-fold"),
  "Unfold line": format("page-unfold"),
});

/** Past this many characters, parsing the text for its colours would hold up the whole page. */
const isLong = (text: { length: number }): boolean => text.length > 500_000;

/** In characters: as much as `documents.rs` takes of a file as it is. */
const LONGEST_PASTE = 64 << 20;

/** Hands a longer paste to the page as a dropped file, which is condensed on its way in. */
function openIfHuge({ clipboardData }: ClipboardEvent, { state }: EditorView): boolean {
  const text = clipboardData?.getData("text/plain") ?? "";
  if (text.length <= LONGEST_PASTE || state.readOnly) return false;
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "pasted.yaml"));
  dispatchEvent(new DragEvent("drop", { dataTransfer }));
  return true;
}

/** Marks a change that the page made, and so need not be told of. */
const byThePage = Annotation.define<true>();

function spliceOf({ changes, newDoc }: Transaction): Splice {
  let [from, to, end] = [Infinity, 0, 0];
  changes.iterChangedRanges((oldFrom, oldTo, _newFrom, newTo) => ([from, to, end] = [Math.min(from, oldFrom), oldTo, newTo]));
  return { from, to, insert: newDoc.sliceString(from, end) };
}

export class CodeEditor {
  readonly #view: EditorView;
  readonly #extensions: Extension;
  readonly #wording = new Compartment();
  #words: Extension = [];

  /** `onChange` hears of every change but those of {@link open} and {@link change}. */
  constructor(onChange: (splice: Splice) => void) {
    this.#extensions = [
      lintGutter(),
      lineNumbers(),
      foldGutter(),
      highlightActiveLineGutter(),
      commands.history(),
      search({ top: true }),
      syntaxHighlighting(classHighlighter),
      changedLines,
      keymap.of([...commands.defaultKeymap, ...commands.historyKeymap, ...searchKeymap, ...foldKeymap]),
      keymap.of([commands.indentWithTab]),
      // The page opens dropped files, wherever they land.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length), paste: openIfHuge }),
      EditorView.updateListener.of((update) => {
        update.transactions.filter((each) => each.docChanged && !each.annotation(byThePage)).map(spliceOf).forEach(onChange);
      }),
    ];
    this.#view = new EditorView({ extensions: [this.#extensions, this.#wording.of([])] });
  }

  /** It is mounted again, with its text and history, when the page changes language. */
  mount(parent: HTMLElement, label: string, hint: string): void {
    const attributes = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
    this.#words = [placeholder(hint), attributes, EditorState.phrases.of(phrases())];
    parent.append(this.#view.dom);
    this.#view.dispatch({ effects: this.#wording.reconfigure(this.#words) });
  }

  /** Shows another text, with no history, in the language that its file's name suggests. */
  open(text: string, fileName: string, isLocked: boolean): void {
    const [grammar, slot] = [/\.(tf|tfvars|hcl)$/.test(fileName) ? hcl() : yaml(), new Compartment()];
    const language = [
      slot.of(isLong(text) ? [] : grammar),
      EditorState.transactionExtender.of(({ startState, newDoc }) =>
        isLong(startState.doc) === isLong(newDoc) ? null : { effects: slot.reconfigure(isLong(newDoc) ? [] : grammar) },
      ),
    ];
    const extensions = [this.#extensions, this.#wording.of(this.#words), language, EditorState.readOnly.of(isLocked || isReadOnly())];
    this.#view.setState(EditorState.create({ doc: text, extensions }));
  }

  /** Changes the text as one step of undo. With `mark`, shows and tints the lines that changed. */
  change(changes: Splice, mark: boolean): void {
    const { from, insert } = changes;
    const effects = mark
      ? [markLines.of({ from, to: from + insert.trimEnd().length }), EditorView.scrollIntoView(from, { y: "nearest", yMargin: 120 })]
      : [EditorView.scrollIntoView(0)];
    this.#view.dispatch({ changes, effects, annotations: [commands.isolateHistory.of("full"), byThePage.of(true)] });
  }

  reveal(start: number, end: number): void {
    const [from, to] = [this.#clamp(start), this.#clamp(end)];
    const { doc } = this.#view.state;
    this.#view.dispatch({
      selection: { anchor: from },
      effects: [markLines.of({ from, to }), EditorView.scrollIntoView(doc.lineAt(from).from, { y: "start", yMargin: 80 })],
    });
  }

  select(anchor: number, head: number): void {
    this.#view.dispatch({ selection: { anchor: this.#clamp(anchor), head: this.#clamp(head) }, scrollIntoView: head === anchor });
    this.#view.focus();
  }

  showProblems(problems: Diagnostic[]): void {
    const inText = problems.map((problem) => ({ ...problem, from: this.#clamp(problem.from), to: this.#clamp(problem.to) }));
    this.#view.dispatch(setDiagnostics(this.#view.state, inText));
  }

  undo(): void {
    commands.undo(this.#view);
  }

  redo(): void {
    commands.redo(this.#view);
  }

  canUndo(): boolean {
    return commands.undoDepth(this.#view.state) > 0;
  }

  canRedo(): boolean {
    return commands.redoDepth(this.#view.state) > 0;
  }

  #clamp(offset: number): number {
    return Math.min(offset, this.#view.state.doc.length);
  }
}
