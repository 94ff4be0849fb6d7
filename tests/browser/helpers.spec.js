// The further workers that share a long job.
import { manifests } from "./clusters.js";
import { expect, linkTo, test } from "./playground.js";

const TEXT = manifests(6, 60);

/** Runs in the page. Makes a job long on any machine: its clock races, and each request is late until `hurry` is called. */
function slowDown() {
  const [now, began, post] = [Date.now, Date.now(), Worker.prototype.postMessage];
  Date.now = () => began + (now() - began) * 1000;
  Worker.prototype.postMessage = function (...message) {
    setTimeout(() => post.apply(this, message), 500);
  };
  window.hurry = () => (Worker.prototype.postMessage = post);
}

/** Opens the odds with 500 seeds, on a device with this many cores. */
async function longOdds(lab, page, cores) {
  await page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value, configurable: true }), cores);
  await page.goto("about:blank");
  await lab.open(linkTo(TEXT));
  const odds = await lab.answer("Odds");
  if (cores > 1) await page.evaluate(slowDown);
  await odds.getByRole("button", { name: /400 more/ }).click();
  return odds;
}

const finished = (odds) => expect(odds.locator("[data-job=done]")).toContainText("500", { timeout: 0 });

test("further workers give the odds that one does, and end with the job", async ({ lab, page }) => {
  test.slow();
  let odds = await longOdds(lab, page, 1);
  await finished(odds);
  const alone = await odds.innerText();
  const usual = page.workers().length;

  odds = await longOdds(lab, page, 2);
  await expect.poll(() => page.workers().length).toBe(usual + 1);
  await odds.getByRole("button", { name: "Stop" }).click();
  await expect.poll(() => page.workers().length).toBe(usual);
  await odds.getByRole("button", { name: "Resume" }).click();
  await expect.poll(() => page.workers().length).toBe(usual + 1);
  await page.evaluate(() => window.hurry());
  await finished(odds);
  expect(await odds.innerText()).toBe(alone);
  await expect.poll(() => page.workers().length).toBe(usual);
});
