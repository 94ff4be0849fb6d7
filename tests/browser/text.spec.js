// The text's life: editing, files, links, drafts, and the engine's failures.
import { randomBytes } from "node:crypto";

import { Playground, expect, fixture, linkTo, test, textIn } from "./playground.js";

const node = (name) => `apiVersion: v1\nkind: Node\nmetadata: {name: ${name}}\nstatus: {allocatable: {cpu: 1, pods: 9}}\n`;

test("broken text is marked in the gutter, and the last good board stays as stale", async ({ lab, page }) => {
  await lab.open();
  await lab.paste(`# 繁體中文 🚀\n${lab.linked().replace("maxSkew: 1", "maxSkew: 0")}`);
  await expect(page.getByText("Stale:")).toBeVisible();
  await expect(page.locator("[data-node]")).toHaveCount(3);
  await lab.button("Show the error").click();
  await expect(page.locator(".cm-lint-marker-error")).toBeVisible();
  await expect(page.locator(".cm-lintRange-error")).toHaveText(/^(maxSkew|0)$/);
  await lab.flip("whenUnsatisfiable").click();
  await expect(page.getByText("Mend the text's errors first.")).toBeVisible();
  await lab.change(() => lab.button("Undo").click());
  await expect(page.getByText("Stale:")).toBeHidden();
});

test("files are opened, in UTF-16 too, and dropped", async ({ lab, page }) => {
  await lab.open();
  const files = [
    { name: "one.yaml", mimeType: "text/yaml", buffer: Buffer.from(`\ufeff${node("one").replaceAll("\n", "\r\n")}`, "utf16le") },
    { name: "two.yaml", mimeType: "text/yaml", buffer: Buffer.from(node("two")) },
  ];
  await lab.change(() => page.locator("input[type=file]").setInputFiles(files));
  await expect(page.locator("[data-node] header")).toHaveText(["one", "two"]);

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "three.yaml"));
    return transfer;
  }, node("three"));
  await page.dispatchEvent("main", "dragover", { dataTransfer });
  await page.getByText("to this scenario").dispatchEvent("dragenter", { dataTransfer });
  await lab.change(() => page.dispatchEvent("main", "drop", { dataTransfer }));
  await expect(page.locator("[data-node] header")).toHaveText(["one", "three", "two"]);
});

test("a copied link opens at its last step in a fresh browser, without the private values", async ({ lab, page, browser, site }) => {
  const placements = (page) =>
    page.$$eval("[data-pod]", (pods) => pods.map((pod) => pod.closest("[data-node]")?.dataset.node ?? "Pending"));
  await lab.open();
  await lab.paste(await fixture("shop.yaml"));
  await lab.drag(await page.locator("[data-node]").first().getAttribute("data-node"), "us-east-1c");
  await lab.button("Share").click();
  await lab.button("Copy link").click();
  await expect(page.getByText("Copied", { exact: true })).toBeVisible();
  await lab.button("Close").click();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toBe(page.url());
  expect(textIn(link)).not.toContain("hunter2");

  const fresh = new Playground(await (await browser.newContext()).newPage(), site);
  await fresh.open(new URL(link).hash);
  expect(await placements(fresh.page)).toEqual(await placements(page));
  await expect(fresh.zone("us-east-1a").locator("[data-node]")).toHaveCount(await lab.zone("us-east-1a").locator("[data-node]").count());
  await fresh.page.context().close();
});

test("a reload restores each tab's own full text", async ({ lab, page, context, site }) => {
  const chart = await fixture("shop.yaml");
  await lab.open();
  await lab.paste(chart);
  const other = new Playground(await context.newPage(), site);
  await other.open();
  // The two texts have the same link.
  await other.startPasting(chart.replaceAll("hunter2", "swordfish"));
  await expect.poll(() => other.downloaded()).toContain("swordfish");
  await other.settled();
  await page.reload();
  await lab.settled();
  expect(await lab.downloaded()).toBe(chart);
});

test("opening a link keeps the draft, for Back and for the next visit", async ({ lab, page, context, site }) => {
  const chart = await fixture("shop.yaml");
  await lab.open();
  await lab.paste(chart);
  await lab.open(linkTo(node("linked")));
  await expect(lab.node("linked")).toBeVisible();

  const later = new Playground(await context.newPage(), site);
  await later.open();
  expect(await later.downloaded()).toBe(chart);

  await page.goBack();
  await expect(lab.pending).toHaveCount(1);
  expect(await lab.downloaded()).toBe(chart);
});

test("a cut-off link and a damaged one say so", async ({ lab, page }) => {
  await lab.open(linkTo(await fixture("shop.yaml")).slice(0, 200));
  await expect(page.getByRole("alert")).toContainText("cut off");
  await lab.open("#v1.!!!!");
  await expect(page.getByRole("alert")).toContainText("damaged");
});

test("a text too large for a link is shared as a file, and survives a reload", async ({ lab, page }) => {
  // A link keeps labels, and random ones do not compress.
  const label = (_, index) => `    l${index}: a${randomBytes(45).toString("base64url")}a\n`;
  const namespace = (_, index) => `---\napiVersion: v1\nkind: Namespace\nmetadata:\n  name: n${index}\n  labels:\n${Array.from({ length: 200 }, label).join("")}`;
  const text = node("big") + Array.from({ length: 90 }, namespace).join("");
  await lab.open();
  await lab.change(() => page.locator("input[type=file]").setInputFiles({ name: "big.yaml", mimeType: "text/yaml", buffer: Buffer.from(text) }));
  expect(page.url()).toBe(lab.site);
  await lab.button("Share").click();
  await Promise.all([page.waitForEvent("download"), lab.button("Download the file").click()]);
  await page.reload();
  await expect(lab.node("big")).toBeVisible();
});

test("markup in a link stays text", async ({ lab, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await lab.open(linkTo(`apiVersion: skewlab/v1\nkind: Scenario\nmetadata: {name: a}\nspec: {title: "${markup}"}\n`));
  await expect(page.getByRole("banner")).toContainText(markup);
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});

test("the page works where storage throws", async ({ lab, page }) => {
  await page.addInitScript(() => {
    for (const store of ["localStorage", "sessionStorage", "indexedDB"]) {
      Object.defineProperty(window, store, {
        get() {
          throw new DOMException("The document is sandboxed", "SecurityError");
        },
      });
    }
  });
  await lab.open();
  await lab.button("Light or dark theme").click();
  await lab.change(() => lab.flip("whenUnsatisfiable").click());
  await page.reload();
  await expect(lab.flip("whenUnsatisfiable")).toHaveText("ScheduleAnyway");
});

test("a worker that dies is reported and replaced, and the text is kept", async ({ lab, page }) => {
  await lab.open();
  await (await lab.idleWorker()).evaluate(() => {
    Date.now = () => {
      throw new Error("the clock broke");
    };
  });
  await lab.startPasting(node("kept"));
  await expect(page.getByRole("alert")).toContainText("The engine stopped");
  await lab.button("Run again").click();
  await expect(lab.node("kept")).toBeVisible();
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a run that never ends is dropped when the text changes", async ({ lab, page }) => {
  await lab.open();
  await (await lab.idleWorker()).evaluate(() => {
    self.postMessage = () => console.log("the reply was swallowed");
  });
  await Promise.all([page.waitForEvent("console", (message) => message.text().includes("swallowed")), lab.startPasting(node("first"))]);
  await lab.startPasting(node("second"));
  await expect(lab.node("second")).toBeVisible();
});

test("the first view shows the text before CodeMirror has come, and keeps its history when it does", async ({ lab, page }) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/code-editor.js", (route) => released.then(() => route.continue()));
  await lab.open();
  await expect(page.locator(".editor-preview")).toContainText("kind: Scenario");
  await lab.change(() => lab.flip("whenUnsatisfiable").click());
  await lab.change(() => lab.flip("volumeBindingMode").click());
  await lab.change(() => lab.button("Undo").click());
  await page.locator(".editor-preview").click();
  release();
  await expect(page.getByRole("textbox", { name: "Scenario YAML" })).toBeFocused();
  await lab.change(() => lab.button("Redo").click());
  await expect(lab.flip("volumeBindingMode")).toHaveText("Immediate");
  await lab.change(() => lab.button("Undo").click());
  await lab.change(() => lab.button("Undo").click());
  await expect(lab.flip("whenUnsatisfiable")).toHaveText("DoNotSchedule");
  await expect(lab.button("Undo")).toBeDisabled();
});
