// The site as it is hosted: unpacked from its archive, offline, and replaced by a newer one.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { expect, fixture, Playground, test as base } from "./playground.js";
import { POLICY, serveSite } from "./site.js";

const ARCHIVE = fileURLToPath(new URL("../../target/skewlab-site.tar.gz", import.meta.url));

/** A careless server: it does not know `.wasm`, and lets browsers keep everything for a day. */
function setHeaders(response, path) {
  response.setHeader("Cache-Control", "max-age=86400");
  if (path.endsWith(".wasm")) response.setHeader("Content-Type", "application/octet-stream");
}

const test = base.extend({
  /** A copy of the site that the test may change, on a server that it may stop. */
  hosted: async ({ page }, use, testInfo) => {
    const folder = testInfo.outputPath("site");
    await mkdir(folder, { recursive: true });
    execFileSync("tar", ["-xzf", ARCHIVE, "--strip-components=1", "-C", folder]);
    const { url, close } = await serveSite({ folder, setHeaders });
    await use({ folder, stop: close, lab: new Playground(page, url) });
    close();
    await rm(folder, { recursive: true });
  },
});

test.use({ serviceWorkers: "allow" });
test.describe.configure({ timeout: 240_000 });

async function rewrite(path, change) {
  const [before, after] = await readFile(path, "utf8").then((text) => [text, change(text)]);
  expect(after).not.toBe(before);
  await writeFile(path, after);
  return [before, after];
}

/** Replaces the build with one whose Share button has another name, as a deployment would. */
async function deploy(folder, name) {
  const [old] = await readdir(join(folder, "build"));
  await rename(join(folder, "build", old), join(folder, "build", name));
  const texts = await rewrite(join(folder, "build", name, "locales/en.txt"), (text) => text.replace(/^share-title = .*/m, `share-title = ${name}`));
  const [before, after] = texts.map((text) => createHash("sha256").update(text).digest("base64"));
  await rewrite(join(folder, "service-worker.js"), (text) => text.replace(old, name).replace(before, after));
  await rewrite(join(folder, "index.html"), (text) => text.replaceAll(old, name));
}

/** The builds that are kept whole, once no service worker is on its way in. */
const kept = (page) =>
  page.evaluate(async () => {
    const { installing, waiting, active } = await navigator.serviceWorker.ready;
    const coming = installing ?? waiting ?? active;
    if (coming.state !== "activated") return { state: coming.state };
    if (!navigator.serviceWorker.controller) return { state: "not in control" };
    return (await caches.keys()).map((name) => name.split("/").at(-2));
  });

/**
 * A new service worker takes over once the old one has stopped. Chromium stops an idle one by itself, except under a
 * debugger such as Playwright, so this does that in its place.
 */
async function expectKept(page, builds) {
  const [browser, versions] = [await page.context().newCDPSession(page), new Map()];
  browser.on("ServiceWorker.workerVersionUpdated", (update) => update.versions.forEach(({ versionId, status }) => versions.set(versionId, status)));
  await browser.send("ServiceWorker.enable");
  const look = async () => {
    const replaced = [...versions.values()].includes("installed") && [...versions].find(([, status]) => status === "activated");
    if (replaced) await browser.send("ServiceWorker.stopWorker", { versionId: replaced[0] }).catch(() => "it has gone meanwhile");
    return kept(page);
  };
  // It first downloads the whole site.
  await expect.poll(look, { timeout: 60_000 }).toEqual(builds);
  await browser.detach();
}

test("the docs give the policy that the tests serve", async () => {
  expect(await readFile(new URL("../../docs/hosting.md", import.meta.url), "utf8")).toContain(`\n${POLICY}\n`);
});

test("after one visit, everything works with the server gone", async ({ page, hosted: { lab, stop } }) => {
  await lab.open();
  await expectKept(page, [expect.any(String)]);
  stop();
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");

  await page.reload();
  await expect(lab.pod("default/db-0")).toBeVisible();
  await expect(page.getByRole("textbox", { name: "Scenario YAML" })).toBeVisible();
  await lab.button("Open").click();
  await lab.change(() => page.getByRole("menuitem", { name: "A zone migration on EKS" }).click());
  await expect(page.locator("[data-node] [data-pod]").first()).toBeVisible();
  await lab.open("#lesson=requests-not-limits");
  await expect(page.getByRole("heading", { name: "Requests, not limits" })).toBeVisible();
  await page.locator("#language").click();
  await page.getByRole("menuitem", { name: "繁體中文" }).click();
  await lab.button("分享").click();
  await expect(page.getByRole("dialog")).toContainText("這會從頭開啟這一課");
});

test("a lesson that is dropped in shows at the next visit, and is then kept for offline use", async ({ page, hosted: { lab, folder, stop } }) => {
  await lab.open("#course");
  await expectKept(page, [expect.any(String)]);
  await writeFile(join(folder, "lessons/our room.yaml"), await fixture("lesson.yaml"));
  const course = { title: "Our team", lessons: [{ file: "our room.yaml", title: "Room for two" }] };
  await rewrite(join(folder, "lessons/index.json"), () => JSON.stringify({ version: 1, courses: [course] }));
  await page.reload();
  await expect(page.getByRole("heading", { name: "Our team" })).toBeVisible();
  await expect.poll(() => page.evaluate(async () => (await caches.match("lessons/our%20room.yaml"))?.ok)).toBe(true);
  stop();
  await page.reload();
  await page.getByRole("link", { name: "Start: Room for two" }).click();
  await expect(page.locator(".pane-lesson").getByRole("radio")).toHaveCount(2);
});

test("a new deployment replaces the old at an ordinary reload, and an open tab keeps to its own", async ({ page, hosted: { lab, folder, stop } }) => {
  const [first] = await readdir(join(folder, "build"));
  await lab.open();
  await expectKept(page, [first]);
  await deploy(folder, "second");

  const [newer, builds] = [new Playground(await page.context().newPage(), lab.site), new Set()];
  newer.page.on("request", (request) => builds.add(/\/build\/(\w+)\//.exec(request.url())?.[1]));
  await newer.open();
  await expect(newer.button("second")).toBeVisible();
  await expectKept(newer.page, [first, "second"]);
  expect([...builds].filter(Boolean)).toEqual(["second"]);
  await newer.page.close();

  // The old tab has yet to load its dialog, which the server no longer has.
  await lab.button("Share").click();
  await expect(page.getByRole("dialog", { name: "Share" })).toBeVisible();

  await deploy(folder, "third");
  await page.reload();
  await expect(lab.button("third")).toBeVisible();
  await expectKept(page, ["second", "third"]);
  stop();
  await page.reload();
  await expect(lab.button("third")).toBeVisible();
  await expect(lab.pod("default/db-0")).toBeVisible();
});

test.describe("with no service worker", () => {
  test.use({ serviceWorkers: "block" });

  test("a tab that outlives its build asks for a reload", async ({ page, hosted: { lab, folder } }) => {
    await lab.open();
    await deploy(folder, "second");
    await lab.button("Share").click();
    await expect(page.getByText("reload the page").first()).toBeVisible();
    await page.reload();
    await expect(lab.button("second")).toBeVisible();
  });
});
