import { expect, expectAccessible, fixture, linkTo } from "./playground.js";
import { LESSON, test } from "./reader.js";

const slideOf = (page) => page.getByRole("group", { name: "Slide" });
const nextOf = (page) => page.locator(".presenter .button-primary");
const withSteps = (...steps) => `{apiVersion: skewlab/v1, kind: Scenario, spec: {steps: ${JSON.stringify(steps)}}}\n${LESSON.slice(LESSON.indexOf("---"))}`;

test("a lesson is presented from its start, by keys, with each answer held back, and the reader's own attempt is left alone", async ({ lab, reader, page }) => {
  const [slide, next] = [slideOf(page), nextOf(page)];
  await reader.open();
  await reader.runFirstStep();
  await lab.button("Present").click();
  await expect(slide).toContainText("Each node has room");
  await expect(lab.pending).toHaveCount(0);
  await expect(page.locator(".top-bar .places")).toBeHidden();

  await page.keyboard.press("ArrowRight");
  await expect(slide).toContainText("What becomes of the pod");
  await page.keyboard.press("PageDown");
  await expect(lab.pending).toHaveCount(1);
  await expect(slide).toContainText("node/node-b drained");
  await expect(next).toHaveText("Show the answer");
  await expect(page.locator("body")).not.toContainText(/node-a is full|Answer/);
  await next.click();
  await expect(slide.getByRole("listitem").last()).toContainText("Answer");
  await expect(slide).toContainText("node-a is full.");
  await page.keyboard.press("PageUp");
  await page.keyboard.press("ArrowLeft");
  await expect(lab.pending).toHaveCount(0);

  await page.keyboard.press("End");
  await expect(slide).toContainText("Goals met: 1 of 1");
  await page.keyboard.press("ArrowLeft");
  await expect(slide).toContainText("Goals met: 0 of 1");
  await expect(slide).not.toContainText("uncordon");

  await page.keyboard.press("Escape");
  await expect(reader.pane).toContainText("Not what you predicted.");
  await expect(page).toHaveURL(/#lesson=ours%2Froom$/);
  await reader.link(/^Lessons$/).click();
  await expect(reader.link("Room for two Started")).toBeVisible();
});

test("a link presents a scenario's steps without changing its text, and a reload keeps the step", async ({ lab, page }) => {
  const text = withSteps("kubectl drain node-b", "kubectl uncordon node-b");
  await lab.open(`${linkTo(text)}&present`);
  await expect(slideOf(page)).toContainText("The start");
  await page.keyboard.press("ArrowRight");
  await expect(lab.pending).toHaveCount(1);
  await expect(page).toHaveURL(/&step=1&present=true$/);
  await page.reload();
  await expect(slideOf(page)).toContainText("Step 1 of 2");
  await lab.pending.click();
  await expect(lab.inspector).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(lab.inspector).toBeHidden();
  await page.keyboard.press("ArrowRight");
  await expect(lab.pending).toHaveCount(0);
  await page.keyboard.press("Escape");
  await expect(page).not.toHaveURL(/present|step=/);
  expect(await lab.downloaded()).toBe(text);
});

test("on a projector the type is large, and the board fills the screen and still takes a drag and a command", async ({ lab, page }) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  await lab.open(linkTo(withSteps("kubectl get nodes")));
  const small = await lab.podsOn("node-a").boundingBox();
  await lab.button("Present").click();
  await expect(slideOf(page)).toContainText("The start");
  expect((await lab.podsOn("node-a").boundingBox()).height).toBeGreaterThan(1.8 * small.height);
  expect((await page.locator(".board").boundingBox()).width).toBe(1920);
  expect(await slideOf(page).evaluate((slide) => parseFloat(getComputedStyle(slide).fontSize))).toBeGreaterThan(28);
  await lab.drag("node-a", "west");
  await expect(slideOf(page)).toContainText("sim move-node");
  await page.locator(".presenter").getByRole("button", { name: "Console" }).click();
  await lab.type("kubectl cordon node-a");
  await expect(slideOf(page)).toContainText("Step 3 of 3");
});

test("a pasted lesson is presented with its questions", async ({ lab, page }) => {
  await lab.open();
  await lab.paste(await fixture("lesson.yaml"));
  await lab.button("Present").click();
  await expect(slideOf(page)).toContainText("Each node has room");
  await nextOf(page).click();
  await expect(slideOf(page)).toContainText("What becomes of the pod");
  await expect(lab.pending).toHaveCount(0);
});

for (const [colorScheme, width] of [["light", 1280], ["dark", 390]]) {
  test(`axe finds nothing in a presentation, ${colorScheme}, ${width} pixels wide`, async ({ lab, reader, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 780 });
    await lab.open("#lesson=ours%2Froom&present&step=1");
    await expect(nextOf(page)).toHaveText("Show the answer");
    await nextOf(page).click();
    await expect(reader.pane).toBeHidden();
    await expectAccessible(page);
    await page.keyboard.press("End");
    await expect(slideOf(page)).toContainText("Goals met: 1 of 1");
    await expectAccessible(page);
    expect(await page.locator(".shell").evaluate((shell) => shell.scrollWidth)).toBe(width);
  });
}
