// The Share dialog: what it says, the snippets that it writes, and the picture.
import { readFile } from "node:fs/promises";

import { expect, expectAccessible, fixture, linkTo, test, textIn } from "./playground.js";
import { serve } from "./site.js";

const MARKUP = `</title></pre></text><script>alert(1)</script><img src=x>&amp; "]]> \`\`\``;
const scenario = (spec) => `${JSON.stringify({ apiVersion: "skewlab/v1", kind: "Scenario", metadata: { name: "a" }, spec })}\n---\n`;

async function share(lab, tab) {
  await lab.button("Share").click();
  const dialog = lab.page.getByRole("dialog", { name: "Share" });
  await dialog.getByRole("button", { name: tab, exact: true }).click();
  return dialog;
}

/** Downloads the picture, and reads it as any XML parser would. */
async function picture(lab) {
  const [file] = await Promise.all([lab.page.waitForEvent("download"), lab.button("Download SVG").click()]);
  return lab.page.evaluate((svg) => {
    const all = [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("*")];
    return {
      elements: [...new Set(all.map((element) => element.localName))].sort(),
      attributes: [...new Set(all.flatMap((element) => element.getAttributeNames()))],
      texts: all.filter((element) => element.localName === "text").map((text) => text.textContent),
      background: all.find((element) => element.localName === "rect").getAttribute("fill"),
      height: Number(all[0].getAttribute("height")),
    };
  }, await readFile(await file.path(), "utf8"));
}

test("it says what the link holds and lacks before anything is copied", async ({ lab, page }) => {
  await lab.open();
  await lab.paste(await fixture("shop.yaml"));
  await lab.change(() => lab.type("kubectl cordon node-a"));
  await page.evaluate(() => navigator.clipboard.writeText("untouched"));
  const dialog = await share(lab, "Link");
  await expect(dialog.getByRole("listitem")).toHaveText(["Deployment and Secret", "1 step", "2 private values", "From Secret keys and Deployment shop", "3 comments"]);
  await expect(dialog.locator("mark")).toHaveCount(2);
  await expectAccessible(page);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("untouched");

  await dialog.getByLabel("Opens at").selectOption("The start");
  await lab.button("Copy link").click();
  await expect(dialog.getByRole("status")).toHaveText("Copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toMatch(/&step=0$/);
  expect(textIn(link)).toBe(await dialog.locator("pre").textContent());
  expect(textIn(link)).not.toContain("hunter2");
  await page.keyboard.press("Escape");
  await expect(lab.button("Share")).toBeFocused();
});

test("comments go only if asked, the link opens in a fresh browser, and a changed one is refused", async ({ lab, page, browser }) => {
  await lab.open();
  await lab.paste(`# Ask the night shift\n${await fixture("shop.yaml")}`);
  const dialog = await share(lab, "Link");
  const link = dialog.getByRole("textbox", { name: "Link" });
  expect(textIn(await link.inputValue())).not.toContain("night shift");
  await dialog.getByLabel("Keep the 4 comments").check();
  await expect(dialog.locator("pre")).toContainText("# Ask the night shift");
  const address = await link.inputValue();
  expect(textIn(address)).toBe(await dialog.locator("pre").textContent());

  const board = (shown) => shown.locator("[data-pod]").evaluateAll((pods) => pods.map((pod) => [pod.dataset.pod, pod.closest("[data-node]")?.dataset.node]));
  const fresh = await browser.newPage();
  await fresh.goto(address);
  await expect.poll(() => board(fresh)).toEqual(await board(page));
  await fresh.goto(`${address.slice(0, -1)}${address.endsWith("0") ? "1" : "0"}`);
  await expect(fresh.getByRole("alert")).toContainText("This link is damaged");
  await fresh.close();
});

test("a link that plays otherwise says so, on the button and before it is copied", async ({ lab }) => {
  const steps = [{ run: "kubectl get secret keys -o yaml", expect: [{ omits: "redacted" }] }];
  await lab.open();
  await lab.paste(`${scenario({ steps })}${await fixture("shop.yaml")}`);
  await expect(lab.button("Share")).toHaveAttribute("title", /The link does not show what you see/);
  await lab.page.setViewportSize({ width: 390, height: 640 });
  await lab.button("Share").click();
  await expect(lab.page.getByRole("dialog").getByRole("alert")).toBeInViewport({ ratio: 1 });
  await lab.button("Close").click();
  await lab.page.setViewportSize({ width: 1280, height: 720 });
  const dialog = await share(lab, "Embed");
  await expect(dialog.getByRole("alert")).toContainText("After step 1, an expectation holds in only one of the two.");
  await expectAccessible(lab.page);
});

test("each snippet, pasted into another site, shows the scenario with the options chosen", async ({ lab, page, context }) => {
  await lab.open();
  await lab.paste(`${scenario({ title: MARKUP })}${await fixture("shop.yaml")}`);
  const dialog = await share(lab, "Embed");
  await dialog.getByLabel("Timeline").uncheck();
  await dialog.getByLabel("Read-only").check();
  await dialog.getByLabel("Theme").selectOption("Dark");
  await expectAccessible(page);
  const snippet = async (form) => {
    await lab.button(form).click();
    return dialog.getByRole("textbox", { name: "Snippet" }).inputValue();
  };
  const [iframe, element, markdown] = [await snippet("iframe"), await snippet("HTML element"), await snippet("Markdown")];
  expect(element + markdown).not.toContain("hunter2");
  const [, script, , code] = /^(.*)\n\n(`{4})skewlab\n([^]*)\2$/.exec(markdown);
  const rendered = `${script}<pre><code class="language-skewlab">${code.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</code></pre>`;

  const pages = [iframe, element, rendered];
  const host = await serve((request, response) => response.end(`<!doctype html><meta charset=utf-8>${pages[request.url.slice(1)]}`));
  const reader = await context.newPage();
  for (const index of pages.keys()) {
    await reader.goto(host.url + index);
    const frame = reader.frameLocator("iframe");
    await expect(frame.getByRole("banner")).toContainText(MARKUP);
    await expect(frame.locator("[data-pending] [data-pod]")).toHaveCount(1);
    await expect(frame.locator('html[data-readonly][data-theme="dark"]')).toBeAttached();
    await expect(frame.getByRole("region", { name: "Inspector" })).toBeVisible();
    await expect(frame.getByRole("region", { name: "Timeline" })).toBeHidden();
    await expect(reader.locator("img")).toHaveCount(0);
  }
  host.close();
});

test("the picture shows the board, in either theme, and markup in it stays text", async ({ lab, page }) => {
  await lab.open();
  const text = (await lab.downloaded()).replace(/title: .*/, `title: ${JSON.stringify(`${MARKUP}\u0007`)}`);
  await lab.paste(text);
  await lab.drag("node-a", "us-east-1b");
  await share(lab, "Picture");
  const light = await picture(lab);
  expect(light.elements).toEqual(["path", "rect", "svg", "text", "title"]);
  expect(light.attributes.filter((name) => /^on|href|style|class/.test(name))).toEqual([]);
  const expected = [`${MARKUP} `, "After step 1: sim move-node node-a us-east-1b", "us-east-1a", "No nodes", "node-c", "db-0", "Stranded"];
  expect(light.texts).toEqual(expect.arrayContaining([...expected, `Pending · ${await lab.pending.count()}`]));
  await expectAccessible(page);
  await lab.button("Dark").click();
  const dark = await picture(lab);
  expect([light.background, dark.background]).toEqual(["#f7f8fa", "#101217"]);
  expect(dark.texts).toEqual(light.texts);
});

test("the picture of a large cluster is folded, and still counts everything", async ({ lab }) => {
  const group = { minSize: 120, maxSize: 120, zones: ["a", "b", "c"], instanceType: "m5.large" };
  const steps = ["kubectl create deployment web --image=web --replicas=900"];
  const nodes = JSON.stringify({ apiVersion: "skewlab/v1", kind: "NodeGroup", metadata: { name: "general" }, spec: group });
  await lab.open(linkTo(scenario({ steps }) + nodes));
  await share(lab, "Picture");
  const { texts, height } = await picture(lab);
  const counted = (pattern) => texts.reduce((sum, text) => sum + Number(pattern.exec(text)?.[1] ?? 0), 0);
  expect([counted(/^(\d+) nodes, /), counted(/^web × (\d+)$/)]).toEqual([120, 900]);
  expect(height).toBeLessThan(720);
});
