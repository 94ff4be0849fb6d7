// The manual as a folder of the site, from the repository's Markdown. A link that leads nowhere fails the build.
import { readdirSync } from "node:fs";

import { bundle, type Files } from "../parts";
import { CONTENTS, escapeHtml, pageName, readPage, type Page } from "./pages";

const list = (items: string[]): string => `<ul>${items.map((item) => `<li>${item}</li>`).join("")}</ul>`;

/** Every page under its heading in the contents, and the sections of the one that is shown. */
function navigation(contents: Page, shown: Page): string {
  const sections = shown.sections.filter(({ level }) => level === 2 && shown !== contents);
  const outline = sections.map(({ anchor, heading }) => `<a href="#${anchor}" lang="${shown.language}">${escapeHtml(heading)}</a>`);
  const entry = ({ source, words }: Page["links"][number]): string => {
    const isShown = pageName(source) === shown.name;
    const link = `<a href="${pageName(source)}"${isShown ? ' aria-current="page"' : ""}>${escapeHtml(words)}</a>`;
    return link + (isShown && outline.length > 0 ? list(outline) : "");
  };
  const groups = [...new Set(contents.links.map(({ under }) => under))];
  return groups.map((group) => `<h2>${escapeHtml(group)}</h2>${list(contents.links.filter(({ under }) => under === group).map(entry))}`).join("");
}

const framed = (page: Page, contents: Page): string => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(page.title)} · Skewlab</title>
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="manual.css">
<script src="manual.js"></script>
</head>
<body>
<header>
<a class="home" href="index.html"><img src="../icon.svg" alt="" width="22" height="22">Manual</a>
<search><input type="search" aria-label="Search the manual" placeholder="Search" autocomplete="off"><ul class="found" aria-live="polite"></ul></search>
<a href="../">Playground</a>
</header>
<main lang="${page.language}">${page.html}</main>
<nav aria-label="Contents">${navigation(contents, page)}</nav>
</body>
</html>
`;

function checkLinks(pages: Map<string, Page>, contents: Page): void {
  const leadsSomewhere = ({ source, anchor }: Page["links"][number]): boolean =>
    pages.get(source)?.sections.some((section) => !anchor || section.anchor === anchor) ?? false;
  const broken = [...pages].flatMap(([from, { links }]) =>
    links.filter((link) => !leadsSomewhere(link)).map(({ source, anchor }) => `${from} links to ${source}#${anchor}, which is not in the manual`),
  );
  const unlisted = readdirSync("docs").filter((name) => name.endsWith(".md") && !pages.has(`docs/${name}`));
  const faults = [...broken, ...unlisted.map((name) => `docs/${name} is missing from ${CONTENTS}`)];
  if (faults.length > 0) throw new Error(`${contents.title}:\n${faults.join("\n")}`);
}

export async function manual(): Promise<Files> {
  const contents = readPage(CONTENTS);
  const pages = new Map([[CONTENTS, contents], ...contents.links.map(({ source }) => [source, readPage(source)] as const)]);
  checkLinks(pages, contents);
  const all = [...pages.values()];
  const files: Files = new Map<string, Uint8Array | string>([
    ...all.map((page) => [page.name, framed(page, contents)] as const),
    ...all.flatMap((page) => [...page.files]),
    ["sections.json", JSON.stringify(all.flatMap((page) => (page === contents ? [] : page.sections)))],
    ["manual.js", await bundle("web/js/manual/main.ts")],
    ["manual.css", await bundle("web/js/manual/manual.css", { format: undefined, target: undefined })],
  ]);
  return new Map([...files].map(([name, content]) => [`manual/${name}`, content]));
}
