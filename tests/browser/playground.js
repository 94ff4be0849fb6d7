// The page as the tests drive it: through the attributes and the link that docs/playground.md promises.
import { readFile } from "node:fs/promises";
import { deflateRawSync, inflateRawSync } from "node:zlib";

import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

import { serveSite } from "./site.js";

export { expect };

export const linkTo = (text) => `#v1.${deflateRawSync(text).toString("base64url")}`;
export const textIn = (url) => inflateRawSync(Buffer.from(url.split("#v1.")[1].split("&")[0], "base64url")).toString();
export const fixture = (name) => readFile(new URL(`fixtures/${name}`, import.meta.url), "utf8");

/** axe misjudges the contrast of what is fading in, and loses what is replaced while it looks. */
async function cameToRest(frame) {
  await expect(frame.locator(".editor-preview:visible")).toHaveCount(0);
  await frame.evaluate(async () => {
    const ending = document.getAnimations().filter(({ effect }) => effect.getComputedTiming().endTime < Infinity);
    await Promise.allSettled(ending.map(({ finished }) => finished));
  });
}

export async function expectAccessible(page, within = "html") {
  await Promise.all(page.frames().map(cameToRest));
  const { violations } = await new AxeBuilder({ page }).include(within).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`))).toEqual([]);
}

export class Playground {
  constructor(page, site) {
    this.page = page;
    this.site = site;
    this.pending = page.locator("[data-pending] [data-pod]");
    this.inspector = page.getByRole("region", { name: "Inspector" });
    this.transcript = page.getByRole("log");
    this.commandLine = page.getByLabel("kubectl command");
  }

  async open(fragment = "") {
    await this.page.goto(this.site + fragment);
    await this.settled();
  }

  async settled() {
    await expect(this.page.locator('[aria-busy="false"]')).toBeAttached();
  }

  zone = (name) => this.page.locator(`[data-zone="${name}"]`);
  node = (name) => this.page.locator(`[data-node="${name}"]`);
  pod = (name) => this.page.locator(`[data-pod="${name}"]`);
  flip = (field) => this.page.locator(`button[data-flip="${field}"]`);
  button = (name) => this.page.getByRole("button", { name, exact: true });
  podsOn = (node, prefix = "") => this.node(node).locator(`[data-pod^="default/${prefix}"]`);

  /** The text in the address bar's link. */
  linked = () => textIn(this.page.url());

  /** The whole text, which the editor draws only a part of. */
  async downloaded() {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button("Download as a file").click()]);
    return readFile(await file.path(), "utf8");
  }

  /** Does something that changes the text, and waits until the page shows the result. */
  async change(action) {
    const before = this.page.url();
    await action();
    await expect.poll(() => this.page.url()).not.toBe(before);
    await this.settled();
  }

  paste = (text) => this.change(() => this.startPasting(text));

  /** `fill` would have Chromium copy the old text's styles inline, which the policy forbids. */
  async startPasting(text) {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.page.getByRole("textbox", { name: "Scenario YAML" }).focus();
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  async drag(node, zone) {
    const [from, to] = [await this.node(node).boundingBox(), await this.zone(zone).boundingBox()];
    await this.page.mouse.move(from.x + from.width / 2, from.y + 10);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x + to.width / 2, to.y + to.height / 2, { steps: 5 });
    await this.change(() => this.page.mouse.up());
  }

  async choose(menu, item) {
    await this.button(`Actions for ${menu}`).click();
    await this.change(() => this.page.getByRole("menuitem", { name: item, exact: true }).click());
  }

  /** Opens the form or the question that adds something. */
  async add(kind) {
    await this.button("Add to the cluster").click();
    await this.page.getByRole("menuitem", { name: new RegExp(`^${kind}`) }).click();
  }

  /** Opens a tab above the board, and waits for its work to end. */
  async answer(name) {
    await this.page.getByRole("group", { name: "Views of the cluster" }).getByRole("button", { name: new RegExp(`^${name}`) }).click();
    const panel = this.page.getByRole("region", { name, exact: true });
    await expect(panel.locator('.job-reply[data-job="done"]')).toBeAttached({ timeout: 90_000 });
    return panel;
  }

  /** The engine's worker, once it has nothing left to do. The findings are the last thing that the page asks for. */
  async idleWorker() {
    await this.answer("Findings");
    await this.button("Placement").click();
    return this.page.workers()[0];
  }

  async type(command) {
    await this.commandLine.fill(command);
    await this.commandLine.press("Enter");
  }
}

export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await serveSite();
      await use(site.url);
      site.close();
    },
    { scope: "worker" },
  ],

  /** Every test also checks that the page logs no error and asks for nothing outside its own folder. */
  lab: async ({ page, site }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith("http") && !request.url().startsWith(site) && faults.push(request.url()));
    await use(new Playground(page, site));
    expect(faults).toEqual([]);
  },
});
