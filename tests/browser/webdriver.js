// Firefox and WebKitGTK, over plain WebDriver. Playwright drives only its own builds of them, which are not what people have.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";

import { Builder, By, until } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

import { expect } from "./playground.js";

const PATIENCE = 40_000;
const { FIREFOX, GECKODRIVER, WEBKIT_DRIVER } = process.env;

/** A browser with no `driver` is not installed. */
export const BROWSERS = {
  Firefox: {
    driver: GECKODRIVER,
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { binary: FIREFOX, args: ["-headless"] } },
  },
  WebKit: {
    driver: WEBKIT_DRIVER,
    within: ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1440x1000x24"],
    capabilities: { browserName: "MiniBrowser" },
  },
};

class Tab {
  constructor(driver, site) {
    Object.assign(this, { driver, site });
  }

  find = (selector) => this.driver.wait(until.elementLocated(By.css(selector)), PATIENCE, selector);
  click = async (selector) => (await this.find(selector)).click();
  settled = () => this.find('[aria-busy="false"]');

  /** Clicks the button that shows and has these words, or this label. */
  async press(name) {
    const path = `//button[normalize-space()="${name}" or @aria-label="${name}"][not(ancestor::*[@hidden])][not(@disabled)]`;
    const button = await this.driver.wait(until.elementLocated(By.xpath(path)), PATIENCE, name);
    // It may be gliding into sight, and a click would then miss it.
    await this.driver.executeScript("arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })", button);
    await button.click();
  }

  async drag(from, to) {
    const [start, end] = [await this.find(from), await this.find(to)];
    await this.driver.actions().move({ origin: start }).press().move({ origin: end }).release().perform();
  }

  expectCount(selector, count) {
    const read = () => this.driver.executeScript("return document.querySelectorAll(arguments[0]).length", selector);
    return expect.poll(read, { message: selector }).toBe(count);
  }

  expectText(selector, text) {
    const read = () => this.driver.executeScript("return document.querySelector(arguments[0])?.textContent ?? ''", selector);
    return expect.poll(read, { message: selector }).toContain(text);
  }

  /** As a new visit, and not as a change of the fragment. */
  async open(address = this.site) {
    await this.driver.get("about:blank");
    await this.driver.get(address);
    await this.settled();
  }
}

/** Starts the browser with a fresh profile, for as long as `use` takes. */
export async function withTab({ driver: program, within = [], capabilities }, site, use, testInfo) {
  const port = await findFreePort("127.0.0.1");
  const [command, ...flags] = [...within, program, "--host=127.0.0.1", `--port=${port}`];
  // A group of its own, so that the browser and the display end with it.
  const server = spawn(command, flags, { detached: true, stdio: "ignore" });
  await once(server, "spawn");
  try {
    await waitForServer(`http://127.0.0.1:${port}`, PATIENCE);
    const driver = await new Builder().usingServer(`http://127.0.0.1:${port}`).withCapabilities(capabilities).build();
    await driver.manage().window().setRect({ width: 1400, height: 900 });
    await use(new Tab(driver, site));
    if (testInfo.errors.length > 0) await writeFile(testInfo.outputPath("failed.png"), await driver.takeScreenshot(), "base64");
    await driver.quit();
  } finally {
    process.kill(-server.pid);
  }
}
