import { expect, expectAccessible, test } from "./playground.js";

test("dragging the load up grows pods, then nodes, until pods are Pending and say why", async ({ lab, page }) => {
  await lab.open();
  await lab.button("Open").click();
  await lab.change(() => page.getByRole("menuitem", { name: /^Autoscalers at rush hour/ }).click());
  const [dial, pods, nodes] = ['[data-load="default/web"]', "[data-node] [data-pod]", "[data-node]"].map((it) => page.locator(it));
  await expect(pods).toHaveCount(3);
  await expect(dial).toContainText("has no load yet");

  const slider = page.getByRole("slider", { name: "Load on web" });
  const { x, y, width, height } = await slider.boundingBox();
  const dragTo = (share) => page.mouse.move(x + 8 + (width - 16) * share, y + height / 2, { steps: 4 });
  await dragTo(0);
  await page.mouse.down();
  await dragTo(8 / 25);
  await expect(pods).toHaveCount(8);
  await expect(nodes).toHaveCount(3);
  await dragTo(20 / 25);
  await page.mouse.up();
  await expect(lab.pending).toHaveCount(9);
  await expect(nodes).toHaveCount(5);
  await expect(dial).toContainText("has 9 pods that are not ready");
  await expect(page.locator(".plot-caption")).toHaveText("Demand: cpu 5. Ready pods serve 2.75 at the autoscaler's target.");
  await expect.poll(() => lab.linked().match(/sim load.*/g)).toEqual(["sim load deployment/web cpu=5"]);

  await lab.pending.first().click();
  await expect(lab.inspector).toContainText("Insufficient cpu");
  await expect(lab.inspector).toContainText(/general.* maximum/);
  await expectAccessible(page);

  await lab.change(() => slider.press("Home"));
  await expect(dial).toContainText("replicas 20 (3–20)");
  await expect(page.locator(".timers")).toContainText("scales web to 3");
});
