// The switches that give everything in a link, an embed or a picture another name.
import { format } from "../host";
import { h } from "../h";
import { checkbox } from "./dom";
import type { Page, Tried } from "./shared";

/** `share` is called with nothing while the engine works, and then with what is to be shared. */
export function anonymity(page: Page, share: (tried: Tried | undefined) => void): HTMLElement {
  const refusal = h("p", { className: "share-note share-differs", role: "alert", hidden: true });
  let asked = 0;
  const change = (): void => {
    const turn = ++asked;
    refusal.hidden = true;
    aboutPod.disabled = !anonymous.checked || page.pod === undefined;
    aboutPod.checked &&= anonymous.checked;
    share(anonymous.checked ? undefined : page.tried);
    if (!anonymous.checked) return;
    page.anonymize(aboutPod.checked, (tried) => {
      if (turn !== asked) return;
      if (typeof tried !== "string") return share(tried);
      anonymous.checked = false;
      change();
      Object.assign(refusal, { textContent: tried, hidden: false });
    });
  };
  const onlyPod = page.pod === undefined ? format("anonymous-no-pod") : format("anonymous-only-pod", { pod: page.pod });
  const row = h("div", { className: "share-row share-anonymity" }, checkbox(format("anonymous-switch"), false, change), checkbox(onlyPod, false, change), refusal);
  const [anonymous, aboutPod] = [...row.querySelectorAll("input")] as [HTMLInputElement, HTMLInputElement];
  aboutPod.disabled = true;
  return row;
}
