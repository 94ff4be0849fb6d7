// What the first view downloads, and the parts of the engine that come later. Only the small build passes.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { expect, fixture, linkTo, Playground, test as base } from "./playground.js";
import { DIST, serve, serveSite } from "./site.js";

const BUDGET_KIB = 2800;
const PART = /engine-(?!thread)\w+\.js$/;

const test = base.extend({
  /** A site of the test's own, and the files that its server has sent. The page cannot see what its workers ask for. */
  watched: async ({ page }, use) => {
    const sent = [];
    const { url, close } = await serveSite({ setHeaders: (response, path) => sent.push(path) });
    await use({ lab: new Playground(page, url), sent, parts: () => sent.filter((path) => PART.test(path)) });
    close();
  },
});

const gzippedSize = async (path) => gzipSync(await readFile(join(DIST, path.replace(/\/$/, "/index.html")))).length;
const lesson = (name) => readFile(new URL(`../../public/lessons/${name}.yaml`, import.meta.url), "utf8");

for (const locale of ["en", "zh-CN"]) {
  test.describe(locale, () => {
    test.use({ locale });

    test(`all that the first view fetches is within ${BUDGET_KIB} KiB gzipped`, async ({ page, watched: { lab, sent, parts } }) => {
      // The last thing that the page does by itself is to try its link, in a worker that it then ends.
      const linkIsTried = new Promise((resolve) => page.on("worker", (worker) => worker.on("close", resolve)));
      await lab.open();
      await expect(page.locator(".cm-content")).toBeVisible();
      await linkIsTried;
      await page.waitForLoadState("networkidle");
      expect(sent).toContainEqual(expect.stringContaining("engine-thread.js"));
      expect(parts()).toEqual([]);
      const sizes = await Promise.all(sent.map(gzippedSize));
      const total = Math.ceil(sizes.reduce((sum, size) => sum + size) / 1024);
      console.log(`The first view in ${locale}: ${total} KiB in ${sizes.length} files`);
      expect(total).toBeLessThanOrEqual(BUDGET_KIB);
    });
  });
}

test("flips, drags, findings and usual manifests need no part of the engine", async ({ page, watched: { lab, parts } }) => {
  await lab.open();
  await lab.change(() => lab.flip("whenUnsatisfiable").click());
  await lab.drag("node-a", "us-east-1b");
  await lab.node("node-b").locator("[data-pod]").first().click();
  await expect(lab.inspector).toContainText("node-b");
  await lab.idleWorker();
  await lab.paste(await fixture("usual.yaml"));
  await expect(page.locator("[data-node] [data-pod^='default/front-']")).toHaveCount(3);
  await lab.idleWorker();
  expect(parts()).toEqual([]);
});

test("a scenario with Terraform loads that part", async ({ watched: { lab, parts } }) => {
  await lab.open();
  await lab.paste(await lesson("refresh"));
  await expect(lab.transcript).toContainText("Apply complete!");
  expect(parts()).toContainEqual(expect.stringContaining("engine-terraform.js"));
});

test("a part that cannot be loaded is named, and the page works on", async ({ page, context, watched: { lab } }) => {
  await lab.open();
  await lab.idleWorker();
  await context.setOffline(true);
  await lab.startPasting(await lesson("refresh"));
  await expect(page.getByText(/engine-\w+\.js could not be loaded/)).toBeVisible();
  await context.setOffline(false);
  await lab.button("Run again").click();
  await expect(lab.transcript).toContainText("Apply complete!");
  await expect(page.getByText("could not be loaded")).toBeHidden();
});

test("a sandboxed frame loads parts too", async ({ page, watched: { lab, parts } }) => {
  const text = await readFile(new URL("../../public/examples/after-the-sale.yaml", import.meta.url), "utf8");
  const host = await serve((request, response) => {
    response.setHeader("Content-Type", "text/html");
    response.end(`<iframe sandbox="allow-scripts" width="1200" height="700" src="${lab.site}${linkTo(text)}"></iframe>`);
  });
  await page.goto(host.url);
  await expect(page.frameLocator("iframe").locator("[data-node] [data-pod]").first()).toBeVisible();
  expect(parts()).toContainEqual(expect.stringContaining("engine-karpenter.js"));
  host.close();
});
