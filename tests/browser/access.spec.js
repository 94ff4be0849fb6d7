import { expect, expectAccessible } from "./playground.js";
import { test } from "./reader.js";

for (const colorScheme of ["light", "dark"]) {
  test.describe(colorScheme, () => {
    test.use({ colorScheme, contextOptions: { reducedMotion: "reduce" } });

    test("axe finds nothing on a wide screen", async ({ lab, page }) => {
      await lab.open();
      await lab.pod("default/db-0").click();
      await expect(lab.inspector).toContainText("Why here?");
      await expectAccessible(page);
      await lab.drag("node-a", "us-east-1b");
      await lab.choose("node node-c", "Fail");
      await lab.change(() => lab.type("sleep 10m"));
      await lab.pending.first().click();
      await lab.button("Actions for node node-b").click();
      await expectAccessible(page);
    });

    for (const width of [1280, 360]) {
      test(`axe finds nothing in a lesson or on the course page, ${width} pixels wide`, async ({ reader, page }) => {
        await page.setViewportSize({ width, height: 780 });
        await reader.open();
        await expectAccessible(page);
        await reader.reachChallenge();
        await reader.button("Show a hint").click();
        await reader.button("Show a solution").click();
        await reader.button("Run the solution").click();
        await expect(reader.link("Next lesson")).toBeVisible();
        await expectAccessible(page);
        expect(await page.locator(".shell").evaluate((shell) => shell.scrollWidth)).toBe(width);
        await reader.link("All lessons").click();
        await expect(reader.link("Room for two Finished")).toBeVisible();
        await expectAccessible(page);
      });
    }

    test("axe finds nothing on a narrow screen, and no pane is wider than it", async ({ lab, page }) => {
      await page.setViewportSize({ width: 390, height: 780 });
      await lab.open();
      for (const pane of ["YAML", "Board", "Inspector", "Timeline"]) {
        await lab.button(pane).click();
        await expectAccessible(page);
        expect(await page.locator(".shell").evaluate((shell) => shell.scrollWidth)).toBe(390);
      }
    });
  });
}
