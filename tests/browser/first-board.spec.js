// The page before its engine has come. The lessons' tests need the small build, or one made with SKEWLAB_PICTURES=all.
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";

import AxeBuilder from "@axe-core/playwright";

import { sent, serveOverLine } from "./line.js";
import { expect, fixture, linkTo, Playground, test as base } from "./playground.js";
import { DIST, serve } from "./site.js";

const BUDGET = 150 * 1024;
const LANGUAGES = ["en", "zh-Hant", "zh-Hans"];
const hosted = (path) => readFile(join(DIST, path), "utf8");
const INDEX = JSON.parse(await hosted("lessons/index.json"));
const TITLES = Object.fromEntries(INDEX.courses.flatMap((course) => course.lessons).map(({ file, title }) => [file.replace(".yaml", ""), title.en]));
const LESSONS = Object.keys(TITLES);
const SHOP = await fixture("shop.yaml");

/** Notes each pod and node that is ever in the document, if only for a moment. */
function noteBoards() {
  window.everDrawn = new Set();
  const note = () => document.querySelectorAll("[data-pod], [data-node]").forEach(({ dataset }) => window.everDrawn.add(dataset.pod ?? dataset.node));
  new MutationObserver(note).observe(document, { childList: true, subtree: true });
}

const everDrawn = (page) => page.evaluate(() => [...window.everDrawn]);

/** Each element that shows, with its own text and its box. Wires are measured, so only the live page has them. */
function layout() {
  const shown = [...document.querySelectorAll(".shell *:not(.editor *, .wires *)")].filter((element) => element.checkVisibility());
  return shown.map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const text = [...element.childNodes].map((node) => (node.nodeType === Node.TEXT_NODE ? node.data : "")).join("");
    return `${element.localName}.${[...element.classList].sort().join(".")} ${text} ${element.value ?? ""} ${[x, y, width, height].map(Math.round)}`;
  });
}

const test = base.extend({
  /** A site that holds back every file past the budget. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  line: async ({}, use) => {
    const line = await serveOverLine({ allowance: BUDGET });
    await use(line);
    line.close();
  },

  lab: async ({ page, line }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await page.addInitScript(noteBoards);
    const lab = new Playground(page, line.url);
    /** Comes to the site anew, with the whole budget. */
    lab.arrive = async (fragment = "") => {
      await page.goto("about:blank");
      line.release(0);
      line.bytes = 0;
      await page.goto(line.url + fragment, { waitUntil: "commit" });
      await expect(page.locator(".loading")).toBeAttached();
    };
    lab.goLive = async () => {
      line.release();
      await lab.settled();
    };
    lab.carry = async (from, to) => {
      const [start, end] = [await from.boundingBox(), await to.boundingBox()];
      await page.mouse.move(start.x + start.width / 2, start.y + Math.min(10, start.height / 2));
      await page.mouse.down();
      await page.mouse.move(end.x + end.width / 2, end.y + end.height / 2, { steps: 4 });
    };
    await use(lab);
    expect(faults).toEqual([]);
  },
});

test.use({ contextOptions: { reducedMotion: "reduce" } });

for (const language of LANGUAGES) {
  test(`the first screen and every lesson show their boards within 150 KiB, in ${language}`, async ({ lab, page, line }) => {
    const weight = async (paths) => (await Promise.all(paths.map((path) => sent(DIST, path)))).reduce((sum, { length }) => sum + length, 0);
    const [build] = await readdir(join(DIST, "build"));
    const filesOf = (id) => [`build/${build}/pictures/${language}/lessons/${id}.js`, `lessons/${id}.yaml`];
    // These are all that differs from one lesson to the next, so the heaviest answers for the others.
    const weights = await Promise.all(LESSONS.map((id) => weight(filesOf(id))));
    const heaviest = LESSONS[weights.indexOf(Math.max(...weights))];
    for (const route of ["", "lesson=max-skew&", `lesson=${heaviest}&`]) {
      await lab.arrive(`#${route}lang=${language}`);
      await expect(page.locator("[data-node] [data-pod]").first(), route).toBeVisible();
      await expect(page.locator("html")).toHaveAttribute("lang", language);
      await expect(page.locator(".board")).toHaveAttribute("aria-busy", "true");
    }
    expect(line.requests).toEqual(expect.arrayContaining(filesOf(heaviest)));
  });
}

test("nothing large is asked for until the first screen is there, and it has the editor's text", async ({ lab, page, line }) => {
  await lab.arrive();
  await expect(lab.pod("default/db-0")).toBeVisible();
  await expect(page.locator(".editor-preview")).toContainText("kind: Scenario");
  await expect.poll(() => line.timesAsked(/\.wasm$/)).toBe(2);
  const position = (pattern) => line.requests.findIndex((path) => pattern.test(path));
  expect(position(/pictures\/en\/start/)).toBeLessThan(position(/\.wasm$|locales/));
});

for (const [fragment, width, stored] of [
  ["", 390],
  ["", 1440, { "skewlab.theme.v1": "dark", "skewlab.language.v1": "zh-Hant", "skewlab.panes.v1": '{"closed":["dock"],"sizes":{"editor":300}}' }],
  ["#panes=board,inspector,timeline&readonly=true", 700],
  ["#lesson=max-skew&lang=zh-CN", 390],
  ["#lesson=consolidation", 1920],
  ["#lesson=max-skew&panes=editor,board", 1200],
  ["#course", 1024],
]) {
  test(`nothing moves when the engine takes over "${fragment}" at ${width} pixels`, async ({ lab, page }) => {
    await page.setViewportSize({ width, height: 800 });
    await page.addInitScript((items) => origin !== "null" && Object.assign(localStorage, items), stored ?? {});
    await lab.arrive(fragment);
    await expect(page.locator(".top-bar")).toBeVisible();
    const look = async () => [await page.evaluate(layout), await page.title(), await page.locator("html").getAttribute("data-theme")];
    const before = await look();
    await lab.goLive();
    expect(await look()).toEqual(before);
    expect(before[2]).toBe(stored?.["skewlab.theme.v1"] ?? null);
  });
}

test("each lesson's picture is what the live page draws for it", async ({ lab, page, line, context, site }) => {
  test.setTimeout(600_000);
  const live = new Playground(await context.newPage(), site);
  await lab.arrive();
  await expect.poll(() => line.timesAsked(/\.wasm$/)).toBe(2);
  line.openForNewFiles();
  // Backwards, so that nothing passes for having been left over from the lesson before, as in the build.
  for (const id of LESSONS.toReversed()) {
    await page.evaluate((id) => (location.hash = `lesson=${id}`), id);
    await live.open(`#lesson=${id}`);
    await expect(page.locator(".stand-in .lesson-title")).toHaveText(TITLES[id]);
    await expect.poll(() => live.page.evaluate(layout), id).toEqual(await page.evaluate(layout));
  }
});

test("a drag, clicks and a command made before the engine has come are carried out in their order", async ({ lab, page }) => {
  await lab.arrive();
  await lab.carry(lab.node("node-a"), lab.zone("us-east-1b"));
  await page.mouse.up();
  await expect(page.getByText("That happens as soon as the simulator is here")).toBeVisible();
  expect((await lab.node("node-a").boundingBox()).x).toBeGreaterThan((await lab.zone("us-east-1b").boundingBox()).x - 20);
  // The second click is impatience.
  await lab.flip("whenUnsatisfiable").click();
  await lab.flip("whenUnsatisfiable").click();
  await lab.type("kubectl cordon node-c");
  await lab.pod("default/db-0").click();
  await expect(page.locator(".early-kept")).toHaveCount(4);
  await lab.commandLine.fill("kubectl get");
  await lab.goLive();
  await expect(lab.inspector.getByRole("heading", { name: "db-0" })).toBeVisible();
  await expect(lab.zone("us-east-1b").locator('[data-node="node-a"]')).toBeVisible();
  await expect(lab.flip("whenUnsatisfiable")).toHaveText("ScheduleAnyway");
  await expect.poll(lab.linked).toMatch(/move-node node-a us-east-1b[^]*kubectl patch[^]*cordon node-c/);
  await expect(lab.commandLine).toHaveValue("kubectl get");
  await expect(lab.commandLine).toBeFocused();
});

test("a drag that is under way when the engine comes is finished, and so are keys and a splitter's drag", async ({ lab, page, line }) => {
  await lab.arrive();
  const editor = await page.locator(".pane-editor").boundingBox();
  await lab.carry(page.locator(".pane-editor .splitter"), page.locator(".pane-editor"));
  await page.mouse.up();
  await lab.button("node-c").press("ArrowLeft");
  await lab.carry(lab.node("node-a"), lab.zone("us-east-1c"));
  line.release();
  // The live page has shown its board once it has put its link in the address.
  await expect(page).toHaveURL(/#v1\./);
  await page.mouse.up();
  await expect(lab.zone("us-east-1c").locator('[data-node="node-a"]')).toBeVisible();
  await expect(lab.zone("us-east-1b").locator('[data-node="node-c"]')).toBeVisible();
  expect((await page.locator(".pane-editor").boundingBox()).width).toBeCloseTo(editor.width / 2, -1);
});

test("a pod that is dragged to a node gets that node's answer", async ({ lab, page }) => {
  await lab.arrive();
  await lab.carry(lab.pending.first(), lab.node("node-c"));
  await page.mouse.up();
  await lab.goLive();
  await expect(page.getByRole("dialog")).toContainText("node-c");
});

test("a paste is kept, and what was done to the board before it is not done to the pasted one", async ({ lab, page }) => {
  await lab.arrive();
  await lab.flip("whenUnsatisfiable").click();
  await lab.startPasting(SHOP);
  await lab.flip("whenUnsatisfiable").click();
  await expect(page.locator(".early-kept")).toHaveCount(0);
  await page.getByRole("textbox", { name: "Scenario YAML" }).focus();
  await lab.goLive();
  await expect(page.locator(".cm-content")).toBeFocused();
  await page.keyboard.type("# More");
  expect(await lab.downloaded()).toBe(`${SHOP}# More`);
  await expect(lab.pending).toHaveCount(1);
});

test("a dropped file is kept", async ({ lab, page }) => {
  await lab.arrive();
  await page.locator(".board").evaluate((board, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "shop.yaml"));
    board.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, SHOP);
  await lab.goLive();
  await expect(lab.pending).toHaveCount(1);
  await expect(lab.pod("default/db-0")).toHaveCount(0);
});

test("a lesson keeps the reader's prediction and place, and a link on a picture leaves what was done behind", async ({ lab, page, line }) => {
  await page.setViewportSize({ width: 1280, height: 500 });
  await lab.arrive();
  await lab.flip("whenUnsatisfiable").click();
  await expect.poll(() => line.timesAsked(/\.wasm$/)).toBe(2);
  line.openForNewFiles();
  await page.evaluate(() => (location.hash = "lesson=max-skew"));
  await page.getByRole("radio").last().check();
  const scrolled = () => page.locator(".lesson").evaluate((lesson) => lesson.scrollTop);
  const before = await scrolled();
  expect(before).toBeGreaterThan(0);
  await lab.goLive();
  await expect(lab.button("Run it")).toBeEnabled();
  await expect(page.getByRole("radio").last()).toBeChecked();
  await expect(lab.flip("whenUnsatisfiable")).toHaveText("DoNotSchedule");
  expect(await scrolled()).toBe(before);
});

test("a click is not carried out on a draft that another tab has stored meanwhile", async ({ lab, page, context, line }) => {
  await lab.arrive();
  await lab.flip("whenUnsatisfiable").click();
  await expect.poll(() => line.timesAsked(/\.wasm$/)).toBe(2);
  line.openForNewFiles();
  const other = new Playground(await context.newPage(), line.url);
  // This turns the cache off, which would have it wait for the first tab's downloads.
  await other.page.route("**/*.wasm", (route) => route.continue());
  await other.open();
  await other.drag("node-a", "us-east-1b");
  await other.page.close();
  await lab.goLive();
  await expect(page.getByRole("alert")).toContainText("as the board had changed");
  await expect(lab.zone("us-east-1b").locator('[data-node="node-a"]')).toBeVisible();
  await expect(lab.flip("whenUnsatisfiable")).toHaveText("DoNotSchedule");
});

const titled = (title) => `kind: Book\nspec: {title: No Scenario}\n---\napiVersion: skewlab/v1\nkind: Scenario\nmetadata: {name: a}\n${title}\n`;

test("a link shows its title as text, and how many bytes have come, and no other board", async ({ lab, page, line }) => {
  const node = "apiVersion: v1\nkind: Node\nmetadata: {name: only}\n";
  await lab.arrive(linkTo(`${node}---\napiVersion: skewlab/v1\nkind: Scenario\nmetadata: {name: a}\nspec:\n  title: <img src=x> & "co"\n`));
  await expect(page.getByRole("heading")).toHaveText('<img src=x> & "co"');
  await expect(page).toHaveTitle('<img src=x> & "co" · Skewlab');
  const share = () => page.getByRole("progressbar").evaluate((bar) => bar.position);
  expect(await share()).toBe(0);
  line.release(0.5);
  await expect.poll(share).toBeGreaterThan(0.25);
  expect(await share()).toBeLessThan(0.85);
  await lab.goLive();
  expect(await everDrawn(page)).toEqual(["only"]);
});

test("a title is read however YAML writes it, in the reader's language", async ({ lab, page }) => {
  for (const [written, title] of [
    ["spec: {title: 'It''s 10: late'}", "It's 10: late"],
    ["spec:\r\n  title: >-\r\n    Two\r\n    lines", "Two lines"],
    ["spec:\n  title: {en: Zones, zh-Hant: 可用區}", "可用區"],
    ["spec: {title: [", "Skewlab"],
  ]) {
    await lab.arrive(`${linkTo(titled(written))}&lang=zh-CN`);
    await expect(page.getByRole("heading")).toHaveText(title);
  }
});

test("a draft and an attempt under way get their titles, and never the boards that they began as", async ({ lab, page }) => {
  await lab.arrive();
  await lab.goLive();
  await lab.drag("node-a", "us-east-1b");
  const own = `#${page.url().split("#")[1]}`;
  await lab.open("#lesson=max-skew");
  await page.getByRole("radio").first().check();
  const titles = [["", "Three zones, one small node"], [own, "Three zones, one small node"], ["#lesson=max-skew", "maxSkew, by counting"], ["#course", "Lessons"]];
  for (const [fragment, title] of titles) {
    await lab.arrive(fragment);
    await expect(page.getByRole("heading")).toHaveText(title);
    expect(await everDrawn(page)).toEqual([]);
  }
});

test("a lesson that was changed with no rebuild, or is opened at a later step, has no picture", async ({ lab, page, line }) => {
  line.changed["lessons/min-domains.yaml"] = await hosted("lessons/max-skew.yaml");
  const [course] = INDEX.courses.filter(({ lessons }) => lessons.some(({ file }) => file === "max-skew.yaml"));
  line.changed["lessons/index.json"] = JSON.stringify({ version: 1, courses: [{ title: "Ours", lessons: course.lessons }] });
  for (const fragment of ["#lesson=min-domains", "#lesson=max-skew&step=1", "#lesson=retain", "#course", "#lesson=max-skew&unheard-of"]) {
    await lab.arrive(fragment);
    await expect(page.locator(".title-card")).toBeVisible();
    expect(await everDrawn(page)).toEqual([]);
  }
  await lab.arrive("#lesson=max-skew");
  await expect(page.locator(".lesson-course")).toContainText("Ours");
});

test("a download that fails is told over the picture", async ({ page, site }) => {
  await page.route("**/skewlab-web_bg.wasm", (route) => route.abort());
  await page.goto(site);
  await expect(page.getByRole("alert")).toContainText("Skewlab could not start");
  await expect(page.locator("[data-pod]").first()).toBeVisible();
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing on a picture or a title, in ${colorScheme}`, async ({ lab, page }) => {
    await page.emulateMedia({ colorScheme });
    for (const fragment of ["", linkTo(SHOP)]) {
      await lab.arrive(fragment);
      if (!fragment) await lab.pod("default/db-0").click();
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}`))).toEqual([]);
    }
  });
}

test.describe("embeds", () => {
  // Playwright's way of blocking them throws in a sandbox.
  test.use({ serviceWorkers: "allow", viewport: { width: 900, height: 1200 } });

  async function visit(page, body) {
    const host = await serve((_, response) => response.setHeader("Content-Type", "text/html").end(`<!doctype html>${body}`));
    await page.goto(host.url, { waitUntil: "commit" });
    return host;
  }

  const FAR = '<div style="height: 3000px"></div>';
  const ENGINE = /skewlab-worker_bg\.wasm(\.0\.js)?$/;
  const ready = (page, index) => expect(page.locator("iframe").nth(index).contentFrame().locator('[aria-busy="false"]')).toBeAttached({ timeout: 60_000 });
  const script = (site) => `<script defer src="${site}embed.js"></script>`;

  for (const [form, embed] of Object.entries({
    elements: (site) => `${script(site)}<skewlab-playground panes="board" height="400"></skewlab-playground>`,
    "sandboxed elements": (site) => `${script(site)}<skewlab-playground sandbox panes="board" height="400"></skewlab-playground>`,
    iframes: (site) => `<iframe width="800" height="400" src="${site}#panes=board"></iframe>`,
    "sandboxed iframes": (site) => `<iframe sandbox="allow-scripts" width="800" height="400" src="${site}#panes=board"></iframe>`,
  })) {
    test(`three ${form} share one download, though the server lets nothing be cached`, async ({ page }) => {
      const line = await serveOverLine();
      const host = await visit(page, [embed(line.url), embed(line.url), FAR, embed(line.url)].join(""));
      await Promise.all([ready(page, 0), ready(page, 1)]);
      await page.keyboard.press("End");
      await ready(page, 2);
      expect([ENGINE, /skewlab-web_bg\.wasm(\.0\.js)?$/, /locales\/en\.txt/].map(line.timesAsked)).toEqual([1, 1, 1]);
      [line, host].forEach((server) => server.close());
    });
  }

  for (const sandbox of ["", 'sandbox="allow-scripts"']) {
    test(`an iframe ${sandbox} out of view has its picture, and starts its engine when it is scrolled to`, async ({ page }) => {
      const line = await serveOverLine();
      const host = await visit(page, `${FAR}<iframe ${sandbox} width="800" height="400" src="${line.url}#panes=board"></iframe>`);
      await expect(page.frameLocator("iframe").locator("[data-pod]").first()).toBeAttached();
      // Anything that the frame had asked for would have come in before this.
      await page.evaluate((url) => fetch(`${url}icon.svg`, { mode: "no-cors" }), line.url);
      expect(line.timesAsked(/\.wasm|engine-thread/)).toBe(0);
      await page.locator("iframe").scrollIntoViewIfNeeded();
      await ready(page, 0);
      [line, host].forEach((server) => server.close());
    });
  }

  test("another embed takes the download over from one that is removed", async ({ page }) => {
    const line = await serveOverLine({ allowance: 2 * BUDGET });
    const element = '<skewlab-playground panes="board" height="400"></skewlab-playground>';
    const host = await visit(page, script(line.url) + element);
    await expect.poll(() => line.timesAsked(ENGINE)).toBe(1);
    line.openForNewFiles();
    await page.evaluate((html) => document.body.insertAdjacentHTML("beforeend", html), element);
    await expect(page.locator("iframe").nth(1).contentFrame().locator("[data-pod]").first()).toBeVisible();
    await page.locator("skewlab-playground").first().evaluate((first) => first.remove());
    await ready(page, 0);
    expect(line.timesAsked(ENGINE)).toBe(2);
    [line, host].forEach((server) => server.close());
  });

  test("bytes that are not the build's are not run", async ({ page }) => {
    const line = await serveOverLine();
    const lendJunk = "<script>onmessage = ({ ports }) => ports[0]?.postMessage(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]))</script>";
    const host = await visit(page, `${lendJunk}<iframe name="skewlab-playground" width="800" height="400" src="${line.url}"></iframe>`);
    await ready(page, 0);
    expect(line.timesAsked(ENGINE)).toBe(1);
    [line, host].forEach((server) => server.close());
  });
});
