// Tints the lines that a control changed or that a link led to, until the text next changes.
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";

const MOST_LINES = 200;
const tint = Decoration.line({ class: "editor-marked" });

export const markLines = StateEffect.define<{ from: number; to: number }>();

export const changedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const range = effects.find((effect) => effect.is(markLines))?.value;
    if (!range) return docChanged ? Decoration.none : marks;
    const first = newDoc.lineAt(range.from).number;
    const count = Math.min(newDoc.lineAt(range.to).number - first + 1, MOST_LINES);
    return Decoration.set(Array.from({ length: count }, (_, line) => tint.range(newDoc.line(first + line).from)));
  },
  provide: (field) => EditorView.decorations.from(field),
});
