import AxeBuilder from "@axe-core/playwright";

import { expect, test } from "./playground.js";

async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`))).toEqual([]);
}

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
