// What has to be in sight on each size of screen.
import { expect, fixture, linkTo, test } from "./playground.js";

const pinned = await fixture("pinned.yaml");

const expectWhole = (locator) => expect(locator).toBeInViewport({ ratio: 0.99 });

/** The text of an element, less the letters that are cut off. */
const legible = (locator) =>
  locator.evaluate((element) => {
    const [range, texts] = [new Range(), document.createTreeWalker(element, NodeFilter.SHOW_TEXT)];
    let shown = "";
    while (texts.nextNode()) {
      const text = texts.currentNode;
      const edge = Math.min(...[element, text.parentElement].map((each) => each.getBoundingClientRect().right));
      for (let at = 0; at < text.length; at++) {
        range.setStart(text, at);
        range.setEnd(text, at + 1);
        if (range.getBoundingClientRect().right <= edge + 0.5) shown += text.data[at];
      }
    }
    return shown;
  });

async function expectApart(one, other) {
  const [a, b] = [await one.boundingBox(), await other.boundingBox()];
  expect(Math.max(a.y - b.y - b.height, b.y - a.y - a.height)).toBeGreaterThanOrEqual(0);
}

test("a long zone name keeps its end, and three zones fit a small laptop", async ({ lab, page }) => {
  await lab.open(linkTo(pinned.replaceAll("eu-central-1", "frankfurt_datacenter_north_hall_")));
  expect(await legible(page.locator("[data-zone] h2").last())).toMatch(/^frank.{0,20}_c$/);
  await page.setViewportSize({ width: 1024, height: 768 });
  await expectWhole(page.locator("[data-zone] > header").last());
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("names can be read, buttons can be hit, and a toast hides neither the tray nor the console", async ({ lab, page }) => {
    await lab.open(linkTo(pinned));
    for (const width of [390, 320]) {
      await page.setViewportSize({ width, height: 640 });
      expect(await legible(page.locator("[data-zone] h2").last())).toMatch(/^eu.*-1c$/);
      expect(await legible(page.getByTitle("default/checkout-api", { exact: true }).first())).toBe("checkout-api");
      await expectWhole(lab.button("Share"));
      await expectWhole(page.locator("[data-zone] > header").last());
    }
    const heights = await page.locator(".button:visible, .icon-button:visible, .flip").evaluateAll((all) => all.map((each) => each.offsetHeight));
    expect(Math.min(...heights)).toBeGreaterThanOrEqual(30);

    await lab.change(() => lab.flip("whenUnsatisfiable").tap());
    await expectApart(page.locator(".toast"), page.locator("[data-pending]"));
    await lab.button("Timeline").tap();
    await lab.change(() => lab.type("kubectl cordon one"));
    await expectApart(page.locator(".toast"), lab.commandLine);

    await lab.button("Board").tap();
    await page.setViewportSize({ width: 667, height: 340 });
    await expectWhole(lab.node("three"));
  });
});
