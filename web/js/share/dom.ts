// The dialog's small parts. Text always goes in as text.
import { h } from "../h";
import { copyText, format } from "../host";

export function button(label: string, onclick: () => void, isPrimary = false): HTMLButtonElement {
  return h("button", { type: "button", className: isPrimary ? "button button-primary" : "button", onclick }, label);
}

/** A segmented control. It calls `choose` for its first choice too. */
export function segments<T>(label: string, choices: [T, string][], chosen: T, choose: (choice: T) => void): HTMLElement {
  const select = (choice: T): void => {
    buttons.forEach((each, index) => (each.ariaPressed = String(choices[index]?.[0] === choice)));
    choose(choice);
  };
  const buttons = choices.map(([choice, name]) => h("button", { type: "button", onclick: () => select(choice) }, name));
  select(chosen);
  return h("div", { className: "segments", role: "group", ariaLabel: label }, ...buttons);
}

export function checkbox(label: string, checked: boolean, change: (checked: boolean) => void): HTMLElement {
  const input = h("input", { type: "checkbox", checked, onchange: () => change(input.checked) });
  return h("label", { className: "share-check" }, input, label);
}

export function select<T>(label: string, choices: [T, string][], chosen: T, change: (choice: T) => void): HTMLElement {
  const options = choices.map(([choice, name]) => h("option", { selected: choice === chosen }, name));
  const list = h("select", { onchange: () => change((choices[list.selectedIndex] as [T, string])[0]) }, ...options);
  return h("label", { className: "share-select" }, h("span", {}, label), list);
}

/** A button that copies a field's text, after the place where it says how that went. */
export function copyControls(label: string, field: HTMLInputElement | HTMLTextAreaElement): [HTMLElement, HTMLElement] {
  const status = h("span", { className: "share-status", role: "status" });
  const copy = async (): Promise<void> => {
    const isCopied = await copyText(field.value);
    status.textContent = format(isCopied ? "share-copied" : "share-copy-refused");
    if (isCopied) return;
    field.focus();
    field.select();
  };
  field.addEventListener("change", () => status.replaceChildren());
  return [status, button(label, () => void copy(), true)];
}

/** Gives a read-only field another text, which has not been copied yet. */
export function fill(field: HTMLInputElement | HTMLTextAreaElement, text: string): void {
  field.value = text;
  field.dispatchEvent(new Event("change"));
}

export function download(name: string, type: string, content: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  // The address must outlive the start of the download.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
