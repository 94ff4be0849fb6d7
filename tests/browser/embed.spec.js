// Skewlab inside a page of another origin.
import { execFileSync } from "node:child_process";
import { cp, readFile, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import sirv from "sirv";

import { expect, expectAccessible, fixture, linkTo, Playground, test as base, textIn } from "./playground.js";
import { DIST, POLICY, serve, serveSite } from "./site.js";

const BOOK = fileURLToPath(new URL("../../examples/mdbook", import.meta.url));
const MKDOCS = fileURLToPath(new URL("../../examples/mkdocs", import.meta.url));
const DRAINED = await readFile(join(BOOK, "src/disk.yaml"), "utf8");
const SHOP = await fixture("shop.yaml");

const test = base.extend({
  /** Opens a page under the policy that docs/embedding.md asks for. Nothing may log an error or ask a third host. */
  visit: async ({ page, site }, use) => {
    const [faults, files] = [[], {}];
    const host = await serve((request, response) => {
      const file = files[request.url];
      response.setHeader("Content-Security-Policy", `default-src 'self'; script-src ${site}; frame-src ${site}`);
      response.setHeader("Content-Type", request.url === "/" ? "text/html; charset=utf-8" : "text/plain");
      response.writeHead(file || request.url === "/favicon.ico" ? 200 : 404).end(file);
    });
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => [host.url, site, "blob:"].some((own) => request.url().startsWith(own)) || faults.push(request.url()));
    await use(async (body, others = {}) => {
      Object.assign(files, others, { "/": `<!doctype html><html lang="en"><title>Docs</title>${body}` });
      await page.goto(host.url);
      return faults;
    });
    host.close();
    expect(faults).toEqual([]);
  },
});

// Playwright's way of blocking them throws in a sandbox.
test.use({ serviceWorkers: "allow", viewport: { width: 900, height: 1800 } });

const script = (site) => `<script defer src="${site}embed.js"></script>`;
const iframe = (src, attributes = "") => `<iframe title="Skewlab" width="860" height="760" ${attributes} src="${src}"></iframe>`;

/** The page in a frame, once it shows its scenario. */
async function inside(frame) {
  const lab = new Playground(await (await frame.elementHandle()).contentFrame());
  await lab.settled();
  return lab;
}

test("two elements run side by side, each as tall as its own board, and a third waits until it is near", async ({ page, site, visit }) => {
  await visit(
    `${script(site)}
    <skewlab-playground panes="board"><pre>\n${SHOP.replace(/^/gm, "      ")}</pre></skewlab-playground>
    <skewlab-playground src="disk.yaml" panes="board inspector timeline" step="0" theme="dark"></skewlab-playground>
    ${"<br>".repeat(200)}
    <skewlab-playground src="disk.yaml" lang="zh-TW" height="500"></skewlab-playground>`,
    { "/disk.yaml": Buffer.from(`\uFEFF${DRAINED}`, "utf16le") },
  );
  const frames = page.locator("skewlab-playground iframe");
  await expect(frames).toHaveCount(2);
  const [shop, ledger] = [await inside(frames.nth(0)), await inside(frames.nth(1))];
  await expect(shop.pending).toHaveCount(1);
  await expect(shop.inspector).toBeHidden();
  await expect(ledger.podsOn("node-a", "ledger")).toHaveCount(1);
  await expect(shop.page.locator("html")).toHaveAttribute("data-theme", "light");
  await expect(ledger.page.locator("html")).toHaveAttribute("data-theme", "dark");

  const height = async (index) => (await frames.nth(index).boundingBox()).height;
  await expect.poll(async () => (await height(1)) - (await height(0))).toBeGreaterThan(200);
  const overflow = (lab) => lab.page.locator(".board-scroll").evaluate((board) => board.scrollHeight - board.clientHeight);
  for (const lab of [shop, ledger]) await expect.poll(() => overflow(lab)).toBe(0);

  const entries = await page.evaluate(() => history.length);
  await shop.flip("whenUnsatisfiable").click();
  await expect(shop.pending).toHaveCount(0);
  await ledger.pod("default/ledger-0").click();
  await expect(ledger.inspector).toContainText("ledger-0");
  await expect(ledger.pod("default/ledger-0")).toBeVisible();

  // Only an element's own frame may size it.
  await page.evaluate(() => new Promise((heard) => {
    addEventListener("message", ({ data }) => data.pixels === 1999 && heard());
    postMessage({ skewlab: "height", pixels: 1999 });
  }));
  expect(await height(0)).toBeLessThan(1000);

  await page.evaluate(() => (document.body.style.color = "white"));
  await expect(shop.page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(shop.flip("whenUnsatisfiable")).toHaveText("ScheduleAnyway");

  await page.locator("skewlab-playground").last().scrollIntoViewIfNeeded();
  await expect((await inside(frames.nth(2))).page.locator("html")).toHaveAttribute("lang", "zh-Hant");
  expect(await height(2)).toBe(500);
  expect(await page.evaluate(() => history.length)).toBe(entries);
});

test("an element whose file is missing says so", async ({ page, site, visit }) => {
  const faults = await visit(`${script(site)}<skewlab-playground src="gone.yaml"></skewlab-playground>`);
  await expect(page.getByRole("alert")).toHaveText("Skewlab: gone.yaml could not be loaded (404).");
  await expect.poll(() => faults).toEqual([expect.stringContaining("404")]);
  faults.length = 0;
});

test("an embed leaves the reader's drafts alone, loads no editor, and opens in Skewlab with its changes", async ({ page, site, visit }) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await visit(iframe(`${site}${linkTo(SHOP)}&panes=board`));
  const lab = await inside(page.locator("iframe"));
  await lab.change(() => lab.flip("whenUnsatisfiable").click());
  await expectAccessible(page, "iframe");
  expect(await lab.page.evaluate(async () => [sessionStorage.length, await indexedDB.databases()])).toEqual([0, []]);
  expect(asked.filter((url) => /code-editor|service-worker/.test(url))).toEqual([]);

  const [tab] = await Promise.all([page.waitForEvent("popup"), lab.page.getByRole("link", { name: "Open in Skewlab" }).click()]);
  const whole = new Playground(tab);
  await expect(whole.flip("whenUnsatisfiable")).toHaveText("ScheduleAnyway");
  await expect(whole.button("Share")).toBeVisible();
});

test("a read-only embed answers questions and refuses changes", async ({ page, site, visit }) => {
  await visit(iframe(`${site}${linkTo(DRAINED)}&panes=editor,board,console&readonly=true`));
  const lab = await inside(page.locator("iframe"));
  await lab.page.getByRole("textbox", { name: "Scenario YAML" }).pressSequentially("oops");
  await lab.button("Timeline").click();
  await lab.type("kubectl get nodes");
  await expect(lab.transcript).toContainText("SchedulingDisabled");
  await lab.type("kubectl uncordon node-a");
  await expect(lab.page.getByText("This view is read-only")).toBeVisible();
  await expect(lab.pending).toHaveCount(1);
  await expect(lab.page.getByRole("button", { name: /^(Actions for|Add |Running cluster|Undo)/ })).toHaveCount(0);
  expect(textIn(lab.page.url())).toBe(DRAINED.replace("/data", "redacted0001"));
});

test("options stay in the address, and the step goes once the text changes", async ({ lab, page }) => {
  await lab.open(`${linkTo(DRAINED)}&theme=dark&step=0&unknown=1`);
  await expect(lab.podsOn("node-a")).toHaveCount(1);
  await expect(page).toHaveURL(/#v1\.[\w-]+&sum=\w{8}&theme=dark&step=0$/);
  await lab.change(() => lab.flip("volumeBindingMode").click());
  await expect(page).toHaveURL(/#v1\.[\w-]+&sum=\w{8}&theme=dark$/);
});

test("it works in a sandbox with no origin, from a server that sends no CORS headers", async ({ page, site, visit }) => {
  const faults = await visit(iframe(`${site}${linkTo(DRAINED)}&lang=en`, 'sandbox="allow-scripts"'));
  const lab = await inside(page.locator("iframe"));
  expect(await lab.page.evaluate(() => origin)).toBe("null");
  await expect(lab.page.getByRole("textbox", { name: "Scenario YAML" })).toContainText("A drained zone");
  await expect(lab.pending).toHaveCount(1);
  await lab.button("Timeline").click();
  await lab.type("kubectl uncordon node-a");
  await expect(lab.pending).toHaveCount(0);
  await lab.add("Zone");
  await lab.button("Add zone").click();
  await expect(lab.zone("us-east-1d")).toBeVisible();
  await lab.settled();
  expect(faults).toEqual([]);

  await lab.page.getByRole("link", { name: "Open in Skewlab" }).click();
  expect(textIn(await lab.page.getByLabel("This frame may not open windows").inputValue())).toContain("kubectl uncordon node-a");
  await expect.poll(() => faults).toEqual([expect.stringContaining("allow-popups")]);
  faults.length = 0;
});

test("Terraform loads in a sandbox too", async ({ page, site, visit }) => {
  const text = await readFile(new URL("../recorded/eks/three-zones-to-two.yaml", import.meta.url), "utf8");
  await visit(`${script(site)}<skewlab-playground sandbox src="eks.yaml" panes="board"></skewlab-playground>`, { "/eks.yaml": text });
  const lab = await inside(page.locator("iframe"));
  expect(await lab.page.evaluate(() => origin)).toBe("null");
  await expect(lab.page.locator("[data-node] [data-pod]").first()).toBeVisible();
});

test("a sandbox has the lessons that were built in, and going between them adds nothing to the history", async ({ page, site, visit }) => {
  const faults = await visit(iframe(`${site}#course&theme=dark`, 'sandbox="allow-scripts"'));
  const lab = await inside(page.locator("iframe"));
  const entries = await page.evaluate(() => history.length);
  await lab.page.getByRole("link", { name: "Requests, not limits" }).click();
  await expect(lab.page.locator(".pane-lesson").getByRole("heading", { name: "Requests, not limits" })).toBeVisible();
  expect(await lab.page.evaluate(() => location.hash)).toBe("#lesson=requests-not-limits&theme=dark");
  expect(await page.evaluate(() => history.length)).toBe(entries);
  // It asks the server first, in case that allows it.
  expect(faults.splice(0).filter((fault) => !/CORS policy|ERR_FAILED/.test(fault))).toEqual([]);
});

test("a sandboxed page says what its policy lacks", async ({ page }) => {
  const site = await serveSite({ policy: POLICY.replace(" blob:", "") });
  const host = await serve((_, response) => response.end(`<!doctype html>${iframe(site.url, 'sandbox="allow-scripts"')}`));
  await page.goto(host.url);
  await expect(page.frameLocator("iframe").getByRole("alert")).toContainText("worker-src blob:");
  [site, host].forEach((server) => server.close());
});

test("the example book, built by mdBook, runs its fenced block and its element", async ({ page }, testInfo) => {
  const built = testInfo.outputPath("book");
  execFileSync("mdbook", ["build", BOOK, "--dest-dir", built], { stdio: "pipe" });
  await symlink(DIST, join(built, "skewlab"));
  const book = await serve(sirv(built, { dev: true }));
  await page.goto(`${book.url}zones.html`);
  const checkout = await inside(page.locator("skewlab-playground iframe").first());
  await expect(checkout.page.locator('[data-node] [data-pod^="default/checkout"]')).toHaveCount(4);
  await expect(checkout.inspector).toBeVisible();
  await expect(page.locator("code.language-skewlab")).toHaveCount(0);
  const ledger = await inside(page.locator("skewlab-playground[readonly] iframe"));
  await expect(ledger.pending).toHaveCount(1);
  book.close();
});

test("the Share dialog's Markdown runs in a site that Material for MkDocs has built", async ({ lab, context }, testInfo) => {
  await lab.open(linkTo(SHOP));
  await lab.button("Share").click();
  await lab.button("Embed").click();
  await lab.button("Markdown").click();
  const snippet = await lab.page.getByRole("textbox", { name: "Snippet" }).inputValue();
  const source = testInfo.outputPath("source");
  await cp(MKDOCS, source, { recursive: true });
  await writeFile(join(source, "docs/shared.md"), `# Shared\n\n${snippet}\n`);
  execFileSync("mkdocs", ["build", "--quiet"], { cwd: source, stdio: "pipe" });
  await symlink(DIST, join(source, "site/skewlab"));
  const docs = await serve(sirv(join(source, "site"), { dev: true }));
  const [page, errors] = [await context.newPage(), []];
  page.on("pageerror", (error) => errors.push(error.message));
  for (const path of ["", "shared/"]) {
    await page.goto(docs.url + path);
    const embedded = await inside(page.locator("skewlab-playground iframe"));
    await expect(embedded.pending).toHaveCount(1);
    await expect(page.locator(".highlight")).toHaveCount(0);
  }
  expect(errors).toEqual([]);
  docs.close();
});

test("work in an embedded lesson comes along to Skewlab", async ({ page, site, visit, context }) => {
  await visit(`${script(site)}<skewlab-playground lesson="max-skew"></skewlab-playground>`);
  const lab = await inside(page.locator("iframe"));
  await lab.page.getByRole("radio").first().check();
  await lab.button("Run it").click();
  await expect(lab.page.locator(".lesson-verdict")).toBeVisible();
  await lab.settled();
  const pods = await lab.page.locator("[data-pod]").count();
  const [whole] = await Promise.all([context.waitForEvent("page"), lab.page.getByRole("link", { name: "Open in Skewlab" }).click()]);
  for (const arrive of [() => whole.waitForURL(/#lesson=max-skew(&lang=en)?$/), () => whole.reload()]) {
    await arrive();
    await expect(whole.locator(".lesson-verdict")).toBeVisible();
    await expect(whole.getByRole("radio").first()).toBeChecked();
    await expect(whole.locator("[data-pod]")).toHaveCount(pods);
  }
});

test("an embed can hide the lesson's pane", async ({ lab, page }) => {
  for (const [panes, width] of [["board", 1200], ["board,editor", 1200], ["board,inspector", 700]]) {
    await page.setViewportSize({ width, height: 700 });
    await page.goto("about:blank");
    await lab.open(`#lesson=max-skew&panes=${panes}`);
    await expect(page.locator("[data-node]").first()).toBeVisible();
    await expect(page.locator(".pane:visible")).toHaveCount(panes.split(",").length);
    await expect(page.locator(".pane-lesson")).toBeHidden();
    expect((await page.locator(".pane-board").boundingBox()).x > 0).toBe(panes.includes("editor"));
  }
});
