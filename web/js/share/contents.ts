// What a link holds and what it leaves out, said before anything is copied.
import { format, formatList } from "../host";
import { h } from "../h";
import { button, download } from "./dom";
import type { Contents } from "./shared";

const MOST_LISTED = 8;
const MOST_SHOWN = 200_000;

function listed(names: string[]): string {
  const rest = names.length - MOST_LISTED;
  return formatList(rest > 1 ? [...names.slice(0, MOST_LISTED), format("share-others", { count: rest })] : names);
}

/** The link's own text, with its placeholders marked. */
function exactText({ text, placeholder }: Contents): HTMLElement {
  const pieces = text.slice(0, MOST_SHOWN).split(new RegExp(`(${placeholder}\\d{4,})`));
  const shown = h("pre", { tabIndex: 0, role: "group", ariaLabel: format("share-exact") });
  pieces.forEach((piece, index) => shown.append(index % 2 ? h("mark", {}, piece) : piece));
  const save = (): void => download("link.yaml", "application/yaml", text);
  const rest = text.length > MOST_SHOWN && h("p", { className: "muted" }, format("share-exact-cut"), " ", button(format("share-download-text"), save));
  return h("details", { open: true }, h("summary", {}, format("share-exact")), shown, rest);
}

export function differs(difference: string, isAnonymous: boolean): HTMLElement {
  const words = isAnonymous ? format("anonymous-differs", { difference }) : format("share-differs", { difference });
  return h("p", { className: "share-note share-differs", role: "alert" }, words);
}

export function describe(contents: Contents, difference: string | undefined, keepsComments: boolean): HTMLElement {
  const { kinds, steps, files, privateValues, redacted, unreadFiles, isRenderedOnly, hasErrors, comments, renaming } = contents;
  const byCount = Object.entries(kinds).sort(([, a], [, b]) => b - a);
  const counted = comments > 0 && format("share-comments", { count: comments });
  const held = [
    byCount.length > 0 && listed(byCount.map(([kind, count]) => (count > 1 ? `${kind} × ${count}` : kind))),
    steps.length > 0 && format("share-steps", { count: steps.length }),
    files.length > 0 && format("share-files", { count: files.length, names: listed(files) }),
    hasErrors && format("share-has-errors"),
    keepsComments && counted,
  ];
  const left = [
    renaming !== null && format("anonymous-names", { count: renaming.names }),
    renaming !== null && renaming.extent !== "whole" && format("anonymous-extent", { extent: renaming.extent }),
    format("share-private-values", { count: privateValues }),
    redacted.length > 0 && format("share-private-in", { names: listed(redacted) }),
    unreadFiles > 0 && format("share-unread-files", { count: unreadFiles }),
    !keepsComments && counted,
  ];
  const part = (title: string, items: (string | false)[], note: string): HTMLElement =>
    h("div", {}, h("h3", {}, title), h("ul", {}, ...items.map((item) => item && h("li", {}, item))), h("small", {}, note));
  return h(
    "div",
    { className: "share-contents" },
    difference !== undefined && differs(difference, renaming !== null),
    isRenderedOnly && h("p", { className: "share-note share-differs", role: "alert" }, format("share-rendered-only")),
    part(format("share-holds"), held, renaming ? format("anonymous-holds-note") : format("share-holds-note")),
    part(format("share-left-out"), left, format("share-left-out-note")),
    exactText(contents),
  );
}
