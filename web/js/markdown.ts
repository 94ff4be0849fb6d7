// Markdown for lessons and notes, which may come from anyone's link. It is loaded when first needed.
import MarkdownIt from "markdown-it";

// Raw HTML stays text. An image would ask another host, and a table's alignment needs inline styles.
const markdown = new MarkdownIt({ html: false }).disable(["image", "table"]);
markdown.validateLink = (url) => /^(https?:\/\/|mailto:|#)/i.test(url);

/** Chinese has no spaces, so a line that the author wrapped between two of its characters gains none. */
const WRAPPED_CHINESE = /(?<=[\p{Script=Han}\u3001-\u303f\uff01-\uff60])\n(?=[\p{Script=Han}\u3001-\u303f\uff01-\uff60])/gu;

const LONGEST_NAME = 24;

/** `inline` is for a label, which can hold no paragraph. */
export function fill(element: HTMLElement, text: string, inline: boolean): void {
  const source = text.replace(WRAPPED_CHINESE, "");
  element.innerHTML = inline ? markdown.renderInline(source) : markdown.render(source);
  for (const link of element.querySelectorAll<HTMLAnchorElement>('a:not([href^="#"])')) {
    Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
  }
  // A short name is not broken at its hyphens.
  for (const code of element.querySelectorAll(":not(pre) > code")) code.classList.toggle("prose-name", code.textContent.length <= LONGEST_NAME);
  // The page has an outline of its own, which an author's headings would break.
  for (const heading of element.querySelectorAll("h1, h2, h3, h4, h5, h6")) heading.setAttribute("role", "none");
}
