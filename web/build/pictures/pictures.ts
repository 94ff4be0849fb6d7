// Has the page draw its first screen, its course page and each lesson's opening, in each language, and keeps the result.
import { COURSE_PAGE, FIRST_SCREEN, lessonScreen, pictureFile, type Picture, type Tree } from "../../js/built";
import { fingerprintOf } from "../../js/fingerprint";
import { wrapped, type Files } from "../parts";
import { ADDRESS, Site, Tab } from "./browser";

const INDEX = "lessons/index.json";

export interface Screen {
  name: string;
  fragment: string;
  /** The text of the hosted file that it shows. */
  source?: string;
}

interface LessonIndex {
  courses: { lessons: (string | { file: string })[] }[];
}

/** The first screen comes first, as a newcomer sees it. */
export function screensOf(hosted: Files, withLessons: boolean): Screen[] {
  const first = { name: FIRST_SCREEN, fragment: "" };
  if (!withLessons) return [first];
  const read = (path: string): string => new TextDecoder().decode(hosted.get(path) as Uint8Array | undefined);
  const { courses } = JSON.parse(read(INDEX)) as LessonIndex;
  const lessons = courses.flatMap((course) => course.lessons).map((entry) => {
    const file = typeof entry === "string" ? entry : entry.file;
    const id = file.replace(/\.ya?ml$/, "");
    return { name: lessonScreen(id), fragment: `#lesson=${encodeURIComponent(id)}`, source: read(`lessons/${file}`) };
  });
  return [first, { name: COURSE_PAGE, fragment: "#course", source: read(INDEX) }, ...lessons];
}

function attributesOf(element: Element): Record<string, string> {
  const attributes = Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
  // Only the live page may say that it is ready.
  if ("aria-busy" in attributes) attributes["aria-busy"] = "true";
  // Where the site will be hosted is not known yet.
  if (attributes.href?.startsWith(ADDRESS)) delete attributes.href;
  // The page sets these as properties.
  const { checked, selected, value } = element as Partial<HTMLInputElement & HTMLOptionElement>;
  if (checked) attributes.checked = "";
  if (selected) attributes.selected = "";
  if (value && element.matches("input")) attributes.value = value;
  return attributes;
}

function treeOf(element: Element): Tree {
  // The course page hides the panes, whose board is none of its business.
  const nodes = element.matches(".shell-course .pane") ? [] : [...element.childNodes];
  const children = nodes.flatMap((node): (Tree | string)[] => {
    if (node.nodeType === node.ELEMENT_NODE) return [treeOf(node as Element)];
    return node.nodeType === node.TEXT_NODE && node.textContent ? [node.textContent] : [];
  });
  return [element.localName, attributesOf(element), ...children];
}

async function pictureOf(tab: Tab, { name, fragment, source }: Screen): Promise<Picture> {
  await tab.open(fragment);
  const { document } = tab.window;
  const stage = document.querySelector(".shell")?.parentElement as HTMLElement & { scenarioText: () => string };
  const text = name === COURSE_PAGE ? undefined : stage.scenarioText();
  return { title: document.title, tree: treeOf(stage.firstElementChild as Element), text, source: source && fingerprintOf(source) };
}

/** The pictures, as scripts. `page` is the text of `index.html`. */
export async function pictures(screens: Screen[], languages: string[], page: string, built: Files, hosted: Files): Promise<Files> {
  const [site, files] = [new Site(built, hosted), new Map<string, string>()];
  for (const language of languages) {
    const tab = new Tab(site, page, language);
    for (const screen of screens) {
      const picture = await pictureOf(tab, screen).catch((error: Error) => {
        throw new Error(`${screen.name} could not be drawn in ${language}: ${error.message}`);
      });
      // With a byte-order mark, it is read as UTF-8 whatever the server says.
      files.set(pictureFile(language, screen.name), `\uFEFF${wrapped(`module.exports=${JSON.stringify(picture)}`)}`);
    }
    tab.window.close();
  }
  return files;
}
