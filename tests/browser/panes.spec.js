// Hiding and sizing the panes around the board.
import { expect, expectAccessible } from "./playground.js";
import { test } from "./reader.js";

const widthOf = async (locator) => Math.round((await locator.boundingBox()).width);

test("panes hide and come back by keyboard, and the layout outlasts a reload", async ({ lab, page }) => {
  await lab.open();
  const [editor, board] = [page.locator(".pane-editor"), page.locator(".pane-board")];
  const usual = await widthOf(editor);
  const splitter = page.getByRole("separator", { name: "Editor width" });
  await splitter.press("ArrowRight");
  await splitter.press("ArrowRight");
  expect(await widthOf(editor)).toBe(usual + 64);
  await lab.button("Show the right pane").press("Enter");
  await lab.button("Show the bottom pane").press("Enter");

  await page.reload();
  await lab.settled();
  expect([await widthOf(editor), await widthOf(board)]).toEqual([usual + 64, 1280 - usual - 64]);
  await expect(lab.commandLine).toBeHidden();
  await expect(lab.button("Show the right pane")).toHaveAttribute("aria-pressed", "false");

  await lab.button("Show the left pane").press("Enter");
  expect(await widthOf(board)).toBe(1280);
  await lab.button("Show the left pane").press("Enter");
  expect(await widthOf(editor)).toBe(usual + 64);
  await splitter.press("Enter");
  expect(await widthOf(editor)).toBe(usual);
});

test("what leads to a hidden pane opens it, and a lesson always opens in sight", async ({ lab, reader, page }) => {
  await lab.open();
  for (const side of ["left", "bottom", "right"]) await lab.button(`Show the ${side} pane`).click();
  await expectAccessible(page);
  await lab.pending.click();
  await expect(lab.inspector).toContainText("Why Pending?");
  await expect(lab.button("Show the right pane")).toHaveAttribute("aria-pressed", "true");

  await reader.open();
  await expect(reader.pane).toBeVisible();
  await lab.button("Show the left pane").click();
  await expect(reader.pane).toBeHidden();
  await page.reload();
  await expect(reader.pane).toBeVisible();
});

test("a layout that is damaged, or made for a wider screen, hides nothing", async ({ lab, page }) => {
  const keep = (layout) => page.evaluate((layout) => localStorage.setItem("skewlab.panes.v1", layout), layout);
  await lab.open();
  await keep('{"closed": 7');
  await page.reload();
  await expect(lab.inspector).toContainText("Workloads");
  await keep('{"closed": ["editor"], "sizes": {"inspector": 3000}}');
  await page.reload();
  await lab.settled();
  await expect(lab.node("node-c")).toBeInViewport();
  await page.setViewportSize({ width: 390, height: 800 });
  await lab.button("YAML").click();
  await expect(page.locator(".pane-editor")).toBeVisible();
});
