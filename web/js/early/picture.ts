// A screen that the build drew, as elements again.
import { pictureFile, type Built, type Picture, type Tree } from "../built";
import { runScript } from "../files";
import { language } from "../i18n";
import { isEmbed, showsPane, wholePage } from "../options";
import { isPaneClosed } from "../panes";

declare const BUILT: Built;

/** Nothing if the build did not draw it, or it cannot be had, as when offline. */
export async function loadPicture(screen: string): Promise<Picture | undefined> {
  if (!BUILT.pictures.includes(screen)) return undefined;
  return (await runScript(pictureFile(language(), screen)).catch(() => undefined)) as Picture | undefined;
}

function draw([tag, attributes, ...children]: Tree, isInSvg: boolean): Element {
  const isSvg = isInSvg || tag === "svg";
  const element = isSvg ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    // The Content-Security-Policy forbids the attribute, and allows the property.
    if (name === "style") element.style.cssText = value;
    else element.setAttribute(name, value);
  }
  element.append(...children.map((child) => (typeof child === "string" ? child : draw(child, isSvg))));
  return element;
}

/** What an embed's options change beyond the style sheet, as `embed.rs` and `lesson::Side` have it. */
function fitToEmbed(shell: Element): void {
  const panes = ["lesson", "editor", "inspector", "dock"];
  const lower = panes.find((pane) => showsPane(pane) && shell.querySelector(`.pane-${pane}`));
  if (lower) {
    for (const pane of shell.querySelectorAll(".pane")) pane.classList.toggle("pane-showing", pane.matches(`.pane-${lower}`));
    const chosen = `[data-pane="${lower === "dock" ? "timeline" : lower}"]`;
    for (const tab of shell.querySelectorAll(".pane-tabs button")) tab.ariaPressed = String(tab.matches(chosen));
  }
  if (!showsPane("lesson")) shell.querySelector("[data-side]")?.setAttribute("data-side", "editor");
  Object.assign(shell.querySelector(".open-whole") ?? {}, { href: wholePage(), target: "_blank" });
}

export function drawPicture({ tree }: Picture): Element {
  const shell = draw(tree, false);
  if (isEmbed()) fitToEmbed(shell);
  for (const button of shell.querySelectorAll<HTMLElement>("[data-toggles]")) button.ariaPressed = String(!isPaneClosed(button.dataset.toggles ?? ""));
  return shell;
}
