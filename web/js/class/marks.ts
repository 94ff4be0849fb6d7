// Marks, as the student and the trainer both see them.
import { format } from "../host";
import { h } from "../h";
import type { Marks } from "./protocol";

const TONES = { passed: "badge-good", "not-passed": "badge-bad", unfinished: "badge-warn", "not-checked": "" };

export const verdictBadge = ({ verdict }: Marks): HTMLElement => h("b", { className: `badge ${TONES[verdict]}` }, format(`class-${verdict}`));

/** A tick, a cross, or a dash for no verdict. `detail` shows when it is pointed at. */
export function sign(holds: boolean | null, words: string, detail: string | false): HTMLElement {
  const label = [holds === null ? format("class-no-verdict") : words, detail].filter(Boolean).join(". ");
  const [className, glyph] = holds === null ? ["sign", "–"] : holds ? ["sign sign-yes", "✓"] : ["sign sign-no", "✗"];
  return h("span", { className, role: "img", ariaLabel: label, title: label }, glyph);
}
