// One Markdown file of the repository as a page of the manual: its HTML, its sections, and where its links lead.
import { existsSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { deflateRawSync } from "node:zlib";

import GithubSlugger from "github-slugger";
import MarkdownIt, { type Token } from "markdown-it";

import type { Section } from "../../js/manual/section";

/** Its tables and lists name every page, in order. */
export const CONTENTS = "docs/README.md";
/** The files outside `docs/` that are pages, and the contents. */
const NAMED: Record<string, string> = {
  [CONTENTS]: "index",
  "CHANGELOG.md": "changelog",
  "CONTRIBUTING.md": "contributing",
  "crates/wasm/README.md": "npm",
};

export interface Page {
  /** Its address within the manual. */
  name: string;
  title: string;
  language: string;
  html: string;
  sections: Section[];
  /** The pages that it links to, by source file, each with the link's words and the heading that it stands under. */
  links: { source: string; anchor: string; words: string; under: string }[];
  /** The other files of the repository that it links to, by their address within the manual. */
  files: Map<string, Buffer>;
}

export const pageName = (source: string): string => `${NAMED[source] ?? posix.basename(source, ".md")}.html`;

const markdown = new MarkdownIt();
export const { escapeHtml } = markdown.utils;

const inPlayground = (text: string): string => `../#v1.${deflateRawSync(text).toString("base64url")}`;

const wordsOf = (tokens: Token[]): string => tokens.map(({ type, content }) => (type === "softbreak" ? " " : content)).join("");

/** A scenario opens in the playground. Any other file comes along, as text unless it is a picture. A folder has no address. */
function addressOfFile(path: string, files: Page["files"]): string | undefined {
  if (!existsSync(path)) throw new Error(`the manual links to ${path}, which does not exist`);
  if (posix.extname(path) === "") return undefined;
  if (path.startsWith("public/examples/")) return inPlayground(readFileSync(path, "utf8"));
  const address = `files/${path}${path.endsWith(".png") ? "" : ".txt"}`;
  files.set(address, readFileSync(path));
  return address;
}

function followLinks(inline: Token[], source: string, page: Page): void {
  inline.forEach((token, at) => {
    const attribute = token.type === "image" ? "src" : "href";
    const written = token.attrGet(attribute)?.toString();
    if (written === undefined || /^\w+:/.test(written)) return;
    const [file = "", anchor = ""] = written.split("#");
    const path = file ? posix.join(posix.dirname(source), file) : source;
    const isPage = path.endsWith(".md");
    if (isPage) {
      const words = wordsOf(inline.slice(at, inline.findIndex(({ type }, index) => index > at && type === "link_close")));
      page.links.push({ source: path, anchor: decodeURIComponent(anchor), words, under: page.sections.at(-1)?.heading ?? "" });
    }
    const address = isPage ? pageName(path) + (anchor && `#${anchor}`) : addressOfFile(path, page.files);
    if (address) token.attrSet(attribute, address);
    else token.attrs = null;
    // The tutorial is read beside the playground.
    if (address?.startsWith("../")) token.attrSet("target", "_blank");
  });
}

// Wide tables and code scroll by themselves, which a keyboard must be able to do too.
markdown.renderer.rules.table_open = () => '<div class="scrolls" tabindex="0"><table>';
markdown.renderer.rules.table_close = () => "</table></div>";
markdown.renderer.rules.fence = (tokens, at) => {
  const code = tokens[at]?.content ?? "";
  // A finding's examples are whole inputs.
  const isWhole = /^(Bad|Good):$/.test(tokens[at - 2]?.content ?? "");
  const link = isWhole ? `<a class="try" href="${inPlayground(code)}" target="_blank">Open in the playground</a>` : "";
  return `<div class="code">${link}<pre tabindex="0"><code>${escapeHtml(code)}</code></pre></div>`;
};

export function readPage(source: string): Page {
  const [name, slugs] = [pageName(source), new GithubSlugger()];
  const language = /\.(zh-\w+)\.md$/.exec(source)?.[1] ?? "en";
  const page: Page = { name, language, title: "", html: "", sections: [], links: [], files: new Map() };
  const tokens = markdown.parse(readFileSync(source, "utf8").replace(/^<!--.*-->$/gm, ""), {});
  tokens.forEach((token, at) => {
    // A column's heading may be left out in Markdown, but a screen reader needs one.
    if (token.type === "th_open" && tokens[at + 1]?.content === "") for (const tag of [token, tokens[at + 2]]) Object.assign(tag ?? {}, { tag: "td" });
    if (!token.children) return;
    const [opening, words, section] = [tokens[at - 1], wordsOf(token.children), page.sections.at(-1)];
    if (opening?.type === "heading_open") {
      const anchor = slugs.slug(words);
      opening.attrSet("id", anchor);
      page.title ||= words;
      page.sections.push({ page: name, title: page.title, anchor, heading: words, level: Number(opening.tag.slice(1)), text: "" });
    } else if (section) {
      section.text += `${words} `;
    }
    followLinks(token.children, source, page);
  });
  return { ...page, html: markdown.renderer.render(tokens, markdown.options, {}) };
}
