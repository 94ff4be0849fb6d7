// A repository in the page: opening it, editing its files, and its link.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { strToU8, zipSync } from "fflate";

import { Playground, expect, expectAccessible, linkTo, test } from "./playground.js";

const inRepository = (path) => fileURLToPath(new URL(`../repository/${path}`, import.meta.url));
const pods = (page) => page.locator("[data-pod]");
const editor = (page) => page.getByRole("textbox", { name: "File", exact: true });
const file = (page, name) => page.getByRole("group", { name: "Files" }).getByRole("button", { name, exact: true });
const pick = (page, name, buffer) => page.locator("input[type=file]").setInputFiles({ name, mimeType: "application/octet-stream", buffer });

/** As from a file manager, which is the only way to drop a folder. */
async function drop(page, path) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [inRepository(path)], dragOperationsMask: 1 };
  const send = (type) => session.send("Input.dispatchDragEvent", { type, x: 600, y: 200, data });
  await send("dragEnter");
  await send("dragOver");
  await expect(page.locator(".file-drop")).toBeVisible();
  // The first of these only enters what has appeared under the pointer.
  for (const type of ["dragOver", "dragOver", "drop"]) await send(type);
}

async function retype(page, line, ending) {
  await editor(page).getByText(line).click();
  await page.keyboard.press("End");
  await page.keyboard.press("Shift+ArrowLeft");
  await page.keyboard.type(ending);
}

test("a dropped chart follows its values, and its link opens in a fresh browser", async ({ lab, page, browser, site }) => {
  const fetched = [];
  page.context().on("request", (request) => request.serviceWorker() || fetched.push(request.url()));
  await lab.open();
  expect(fetched.filter((url) => url.includes("renderer"))).toEqual([]);

  await lab.change(() => drop(page, "charts/web"));
  await expect(pods(page)).toHaveCount(2);
  await expect(file(page, "values.yaml")).toHaveAttribute("aria-pressed", "true");
  await retype(page, "replicaCount", "5");
  await expect(pods(page)).toHaveCount(5);
  await expectAccessible(page);

  await lab.button("Rendered").click();
  await expect(page.getByRole("textbox", { name: "Rendered YAML" })).toContainText("# Source: web/templates/secret.yaml");
  await expect.poll(lab.linked).toContain("replicaCount: 5");
  expect(lab.linked()).not.toContain("hush");

  const fresh = new Playground(await (await browser.newContext()).newPage(), site);
  await fresh.open(new URL(page.url()).hash);
  expect(await pods(fresh.page).evaluateAll((all) => all.map((pod) => pod.dataset.pod))).toEqual(await pods(page).evaluateAll((all) => all.map((pod) => pod.dataset.pod)));
  await expect(editor(fresh.page)).toContainText("password: redacted");
  await fresh.page.context().close();

  // The tab keeps the whole text.
  await page.reload();
  await expect(editor(page)).toContainText("hush-p@ss");
});

test("a repository asks which environment, a flip adds a patch, and an error leads to its file", async ({ lab, page }) => {
  await lab.open();
  await drop(page, "");
  await expect(page.getByRole("heading", { name: "Which environment?" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "api/prod Kustomize" }).click();
  await expect(pods(page)).toHaveCount(4);

  await lab.flip("whenUnsatisfiable").click();
  await expect(editor(page)).toContainText("value: ScheduleAnyway");
  await lab.button("Undo").click();
  await expect(editor(page)).not.toContainText("ScheduleAnyway");

  await file(page, "api/prod/replicas.yaml").click();
  await retype(page, "replicas", "-1");
  await expect(page.getByText("1 error")).toBeVisible();
  await file(page, "api/base/api.yaml").click();
  await page.getByRole("button", { name: /Error · prod\/replicas.yaml:6/ }).click();
  await expect(file(page, "api/prod/replicas.yaml")).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator(".cm-lintRange-error:visible")).toHaveText("-1");

  await page.getByTitle("Environments").click();
  await page.getByRole("menuitem", { name: "api/staging" }).click();
  await expect(pods(page)).toHaveCount(1);
});

test("an archive opens as its folder does, without what it ignores", async ({ lab, page }) => {
  await lab.open();
  await pick(page, "web-1.2.0.tgz", execFileSync("tar", ["-cz", "-C", inRepository("charts"), "web"]));
  await expect(lab.page.locator('[data-pod^="default/release-name-web"]')).toHaveCount(2);

  const pod = (name) => strToU8(`{apiVersion: v1, kind: Pod, metadata: {name: ${name}}, spec: {containers: [{name: a, image: a}]}}`);
  const zip = zipSync({ "shop/.gitignore": strToU8("out/\n"), "shop/new.yaml": pod("new"), "shop/out/old.yaml": pod("old") });
  await pick(page, "shop.zip", Buffer.from(zip));
  await expect(lab.pod("default/new")).toBeVisible();
  await expect(pods(page)).toHaveCount(1);

  await pick(page, "bomb.tgz", gzipSync(Buffer.alloc(520 << 20), { level: 1 }));
  await expect(page.locator(".toast-refused")).toContainText("limit");
  await pick(page, "leaves.zip", Buffer.from(zipSync({ "../far.yaml": pod("far") })));
  await expect(page.locator(".toast-refused")).toContainText("../far.yaml");
  await expect(lab.pod("default/new")).toBeVisible();
});

test.describe("offline", () => {
  test.use({ serviceWorkers: "allow" });

  test("a chart renders, though none was opened online", async ({ lab, page, context }) => {
    await lab.open(linkTo("# Nothing yet.\n"));
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await context.setOffline(true);
    await page.reload();
    await lab.settled();
    await drop(page, "charts/web");
    await expect(pods(page)).toHaveCount(2);
  });
});
