// The main journeys in Firefox and in WebKit.
import { fileURLToPath } from "node:url";

import { Key } from "selenium-webdriver";

import { chart } from "./clusters.js";
import { expect, linkTo, test as base, textIn } from "./playground.js";
import { POLICY, serve, serveSite } from "./site.js";
import { BROWSERS, withTab } from "./webdriver.js";

const PENDING = "[data-pending] [data-pod]";

for (const [name, browser] of Object.entries(BROWSERS)) {
  const test = base.extend({ tab: ({ site }, use, testInfo) => withTab(browser, site, use, testInfo) });

  test.describe(name, () => {
    test.skip(!browser.driver, `${name}'s driver is not installed`);

    test("a Pending pod is explained and cured, a drag strands a disk, and the link keeps it all", async ({ tab }) => {
      await tab.open();
      await tab.click(PENDING);
      await tab.expectText(".pane-inspector", "not enough CPU (node-c)");
      await tab.click('[data-flip="whenUnsatisfiable"]');
      await tab.expectCount(PENDING, 0);
      await tab.drag('[data-node="node-a"] header', '[data-zone="us-east-1b"]');
      await tab.expectText('[data-zone="us-east-1a"]', "Stranded");
      await (await tab.find(".command-line textarea")).sendKeys("kubectl cordon node-c", Key.ENTER);
      await tab.expectCount(".node-cordoned", 1);
      await tab.press("Outages");
      await tab.expectText('.answer [data-job="done"]', "never");

      const link = await tab.driver.getCurrentUrl();
      expect(textIn(link)).toContain("kubectl cordon node-c");
      await tab.open(`${link}&lang=zh-Hant`);
      await tab.expectCount('[data-zone="us-east-1b"] [data-node]', 2);
      await tab.expectText(".top-bar", "課程");
    });

    test("a file is opened and edited, its draft is kept, and Share leaves its secret out", async ({ tab }) => {
      await tab.open();
      await (await tab.find("input[type=file]")).sendKeys(fileURLToPath(new URL("fixtures/shop.yaml", import.meta.url)));
      await tab.expectText(".pane-editor", "hunter2-token");
      await tab.click(".editor");
      await tab.click(".cm-line");
      await tab.driver.actions().sendKeys(Key.END, " typed").perform();
      await tab.settled();
      await tab.press("Share");
      await tab.expectText("dialog[open]", "kind: Deployment");
      expect(await (await tab.find("dialog[open]")).getAttribute("textContent")).not.toContain("hunter2");
      await tab.open();
      await tab.expectText(".pane-editor", "values. typed");
    });

    test("a form adds a workload, and a dragged pod is offered an edit", async ({ tab }) => {
      await tab.open();
      await tab.drag(PENDING, '[data-node="node-a"]');
      await tab.find('dialog[open] [data-job="done"]');
      await tab.press("Apply");
      await tab.expectCount(PENDING, 0);
      await tab.press("Add to the cluster");
      await tab.click("[role=menuitem]");
      await tab.press("Add the Deployment");
      await tab.expectCount('[data-node] [data-pod^="default/web-2-"]', 3);
    });

    test("a lesson is predicted, run, handed in and presented", async ({ tab, site }) => {
      await tab.open(`${site}#lesson=max-skew`);
      await tab.click(".lesson-choice");
      await tab.press("Run it");
      await tab.expectCount(".lesson-choice .badge-good", 1);
      await tab.press("Continue");
      await tab.find("#lesson-part-1");
      await tab.press("Actions for this lesson");
      await tab.press("Hand in");
      await (await tab.find("dialog[open] input")).sendKeys("A student", Key.ENTER);
      await tab.expectText("dialog[open]", "Unfinished");
      await tab.press("Close");
      await tab.press("Present");
      await tab.find(".presenter");
      await tab.driver.actions().sendKeys(Key.ARROW_RIGHT).pause(500).sendKeys(Key.ARROW_RIGHT).perform();
      await tab.expectText(".presenter .button-primary", "Show the answer");
    });

    test("a chart's link plays in a sandboxed frame", async ({ tab }) => {
      // As docs/hosting.md says, for WebKit's sake.
      const { url: site, close } = await serveSite({ policy: POLICY.replaceAll("'self'", "http://127.0.0.1:*") });
      const frame = `<iframe sandbox="allow-scripts" width="1200" height="700" src="${site}${linkTo(chart(2))}"></iframe>`;
      const host = await serve((_, response) => response.setHeader("Content-Type", "text/html").end(frame));
      await tab.driver.get(host.url);
      await tab.driver.switchTo().frame(0);
      await tab.settled();
      await tab.find("[data-node] [data-pod]");
      host.close();
      close();
    });

    test("after one visit, it works with the server gone", async ({ tab }) => {
      const site = await serveSite();
      await tab.open(site.url);
      await expect.poll(() => tab.driver.executeScript("return navigator.serviceWorker.controller !== null"), { timeout: 60_000 }).toBe(true);
      site.close();
      await tab.open(site.url + linkTo(chart(2)));
      await tab.find("[data-node] [data-pod]");
      await tab.driver.get(`${site.url}manual/findings.html`);
      await tab.expectText("h1", "Findings and fixes");
    });
  });
}
