// The student's dialog: a name in, a link and a file out. It is loaded when it is first opened.
import { format, keepName, keptName } from "../host";
import { h, type Child } from "../h";
import { button, copyControls, download } from "../share/dom";
import { verdictBadge } from "./marks";
import { Helper, say, sentences, type Encode, type Made, type Work } from "./protocol";

/** Without what a file system refuses, or would hide. */
function fileName({ handIn: { name, lesson } }: Made): string {
  return `${name} - ${lesson.name || "lesson"}.hand-in.json`.replace(/^\.|[\\/:*?"<>|]/g, "_");
}

function outcome(made: Made): Child[] {
  const { fragment, marks, privateValues } = made;
  const met = marks.goals.filter((goal) => goal.met).length;
  const tally = marks.goals.some((goal) => goal.met !== null) && format("lesson-goals-met", { met, count: marks.goals.length });
  const notes = marks.notes.length > 0 && h("small", {}, sentences(marks.notes));
  const summary = h("p", { className: "share-note hand-in-marks" }, verdictBadge(marks), tally, notes);
  const save = button(format("hand-in-download"), () => download(fileName(made), "application/json", made.file), "Err" in fragment);
  if ("Err" in fragment) return [summary, h("p", { className: "share-note share-differs" }, say(fragment.Err)), h("footer", {}, save)];
  const value = `${location.origin}${location.pathname}#${fragment.Ok}`;
  const field = h("input", { readOnly: true, value, ariaLabel: format("hand-in-link"), onfocus: () => field.select() });
  const [status, copy] = copyControls(format("share-copy-link"), field);
  return [summary, field, h("small", {}, format("hand-in-private", { count: privateValues })), h("footer", {}, status, save, copy)];
}

export function openHandIn(encode: Encode, work: Work): void {
  const helper = new Helper(encode);
  const body = h("div", { className: "share-body", ariaLive: "polite" });
  const show = (...children: Child[]): void => body.replaceChildren(...h("div", {}, ...children).childNodes);
  const oninput = (): void => {
    show();
    submit.hidden = false;
  };
  const name = h("input", { required: true, pattern: ".*\\S.*", maxLength: 100, autocomplete: "name", value: keptName(), oninput });
  const submit = h("button", { className: "button button-primary" }, format("hand-in-make"));
  const make = async (): Promise<void> => {
    const given = name.value;
    keepName(given.trim());
    show(h("span", { className: "spinner" }));
    const handedIn = new Date().toISOString().replace(/\.\d+/, "");
    const made = await helper.ask("make", { ...work, name: given, handedIn });
    if (name.value !== given) return;
    if ("Err" in made) throw new Error(say(made.Err));
    show(...outcome(made.Ok));
    submit.hidden = true;
    body.querySelector<HTMLElement>(".button-primary")?.focus();
  };
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    make().catch(({ message }: Error) => show(h("p", { className: "share-note share-differs" }, message)));
  };
  const onclose = (): void => {
    helper.stop();
    dialog.remove();
  };
  const dialog = h(
    "dialog",
    { className: "prompt share hand-in", ariaLabel: format("hand-in"), onclose },
    h("header", {}, h("h2", {}, format("hand-in")), button(format("share-close"), () => dialog.close())),
    h("p", { className: "muted" }, format("hand-in-pitch")),
    h("form", { onsubmit }, h("label", {}, format("hand-in-name"), name), submit),
    body,
  );
  document.querySelector("dialog.hand-in")?.remove();
  document.body.appendChild(dialog).showModal();
  name.focus();
}
