// Joins each language's topics into the one file that the page fetches, so that a new topic needs no registration.
// The name ends in .txt, which every server knows to be worth compressing.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

const OUT = "target/bundle/locales";
mkdirSync(OUT, { recursive: true });
for (const language of readdirSync("locales")) {
  const topics = readdirSync(`locales/${language}`).filter((name) => name.endsWith(".ftl"));
  const text = topics.map((name) => readFileSync(`locales/${language}/${name}`, "utf8")).join("\n");
  writeFileSync(`${OUT}/${language}.txt`, text.replace(/^#.*\n/gm, ""));
}
