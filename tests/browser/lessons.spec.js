import { expect, fixture, linkTo } from "./playground.js";
import { LESSON, test } from "./reader.js";

test("a dropped-in lesson is listed, played, passed by the reader's own route, and remembered", async ({ lab, reader, page }) => {
  await lab.open("#course");
  await reader.link("Start: Room for two").click();
  await expect(reader.pane.locator("strong")).toHaveText("one");
  await expect(reader.button("Run it")).toBeDisabled();
  expect(await lab.downloaded()).not.toMatch(/answer|uncordon/);
  await reader.runFirstStep();
  await expect(reader.pane).toContainText("Not what you predicted.");
  await expect(lab.pending).toHaveCount(1);
  await reader.button("Continue").click();
  await lab.type("kubectl  get nodes");
  await expect(reader.pane).toContainText("SchedulingDisabled");
  await reader.button("Continue").click();
  await expect(reader.pane.getByRole("img", { name: "Not met" })).toBeVisible();

  await lab.button("Add a node to east").click();
  await expect(reader.pane).toContainText("Challenge passed.");
  await lab.button("Undo").click();
  await expect(reader.pane).toContainText("Goals met: 0 of 1");
  await lab.button("Redo").click();
  await reader.link("Next lesson").click();
  await expect(reader.pane.getByRole("heading", { name: "The next" })).toBeVisible();
  expect(page.url()).toMatch(/#lesson=next$/);

  await reader.link(/^Lessons$/).click();
  await page.reload();
  await expect(reader.link("Room for two Finished")).toBeVisible();
  await lab.button("Forget my progress").click();
  await lab.button("Forget it").click();
  await expect(page.locator(".course-page")).toContainText("0 of 2 finished");
});

test("hints come one at a time, the solution passes, and the lesson starts over", async ({ lab, reader }) => {
  await reader.open();
  await reader.reachChallenge();
  await reader.button("Show a hint").click();
  await expect(reader.pane.getByText("One node is empty.")).toBeVisible();
  await expect(reader.pane.getByText("Undo the cordon.")).toBeHidden();
  await reader.button("Show a solution").click();
  await reader.button("Run the solution").click();
  await expect(reader.pane).toContainText("The scheduler tries again");
  await expect(lab.pending).toHaveCount(0);
  await reader.button("Start over").click();
  await expect(reader.button("Run it")).toBeDisabled();
  await expect(reader.pane).not.toContainText("node-a is full.");
});

test("a reader whose own change alters a step's result is told so", async ({ lab, reader }) => {
  await reader.open();
  await lab.button("Add a node to east").click();
  await expect(lab.zone("east").locator("[data-node]")).toHaveCount(2);
  await reader.runFirstStep();
  await reader.button("Drop my changes").click();
  await expect(lab.pending).toHaveCount(1);
  await expect(reader.pane).not.toContainText("another result");
});

test("a Pending pod's fixes wait to be asked for, since they may be the lesson's answer", async ({ lab, reader }) => {
  await reader.open();
  await reader.runFirstStep();
  await lab.pending.click();
  await lab.button("Find fixes").click();
  await expect(lab.inspector.locator(".fix").first()).toBeVisible();
});

test("a reload resumes the attempt, unless the lesson has changed", async ({ lab, reader, page }) => {
  await reader.open();
  await reader.runFirstStep();
  await page.reload();
  await expect(reader.pane).toContainText("Not what you predicted.");
  reader.files["ours/room.yaml"] = LESSON.replaceAll("node-a", "node-z");
  await page.reload();
  await expect(lab.node("node-z")).toBeVisible();
  await expect(reader.button("Run it")).toBeDisabled();
});

test("without storage, a lesson keeps its progress and gives the user's text back whole", async ({ lab, reader, page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("refused", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
  });
  await lab.open();
  const own = `${await fixture("shop.yaml")}---\n{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: hunter2}}\n`;
  await lab.paste(own);
  await reader.link(/^Lessons$/).click();
  await reader.link("Start: Room for two").click();
  await reader.runFirstStep();
  await reader.link(/^Lessons$/).click();
  await expect(reader.link("Room for two Started")).toBeVisible();
  await reader.link("Playground").click();
  await expect(page).toHaveURL(/#v1\./);
  expect(await lab.downloaded()).toBe(own);
});

test("a broken lesson, an unlisted one and a broken index each say what is wrong", async ({ lab, reader, page }) => {
  reader.files["next.yaml"] = LESSON.replace("answer: 2", "answer: 7");
  await lab.open("#lesson=next");
  await expect(page.getByRole("alert")).toContainText(/The lesson next cannot be played: line 17: .*answer/);
  await expect(reader.link("Start: Room for two")).toBeVisible();
  await lab.open("#lesson=../../elsewhere");
  await expect(page.getByRole("alert")).toContainText("does not list it");
  reader.files["index.json"] = '{"version": 1, "courses": [{"title": "Ours", "lessons": [7]}]}';
  await lab.open("#course");
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("lessons/index.json: courses[0].lessons[0] must be a file's name");
});

test("a lesson in a link plays at once, and a pasted one on request", async ({ lab, reader, page }) => {
  await lab.open(linkTo(LESSON));
  await reader.runFirstStep();
  expect(lab.linked()).toBe(LESSON);
  await reader.link("Playground").click();
  await expect(lab.pod("default/db-0")).toBeVisible();
  const pasted = LESSON.replace("Room for two", "Mine");
  await lab.paste(pasted);
  await lab.button("Play as a lesson").click();
  await expect(reader.pane.getByRole("heading", { name: "Mine" })).toBeVisible();
  await reader.link("Playground").click();
  await expect(page.locator(".pane-lesson")).toHaveCount(0);
  expect(await lab.downloaded()).toBe(pasted);
});

test("a link full of markup stays text", async ({ lab, reader, page }) => {
  const markup = [
    "<script>window.ran = 1</script> <img src=x onerror='window.ran = 1'> <style>body{display:none}</style>",
    "![pixel](https://example.com/pixel.png) [a](javascript:alert(1)) [b](JaVaScRiPt&#58;alert(1)) <javascript:alert(1)>",
    "[c](data:text/html,x) [d](//example.com) [docs](https://kubernetes.io/docs/)",
  ].join(" ");
  const texts = ["Room for two", "Each node has room for **one** `web` pod.", "What becomes of the pod on node-b?", "It is replaced by a Pending pod", "node-a is full.", "Look at the nodes."];
  await lab.open(linkTo(texts.reduce((text, words) => text.replace(words, JSON.stringify(markup)), LESSON)));
  await reader.pane.getByRole("radio").first().check();
  await reader.button("Run it").click();
  await reader.button("Continue").click();
  await expect(reader.pane.locator(".prose", { hasText: "<script>window.ran = 1</script>" })).toHaveCount(5);
  await expect(reader.pane.getByRole("heading", { name: markup })).toBeVisible();
  await expect(page.locator("main").locator("script, style, [onerror], .prose img")).toHaveCount(0);
  const links = await reader.pane.locator(".prose a").evaluateAll((all) => all.map((link) => `${link.href} ${link.rel}`));
  expect(new Set(links)).toEqual(new Set(["https://example.com/pixel.png noopener noreferrer", "https://kubernetes.io/docs/ noopener noreferrer"]));
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test("a lesson is finished by keyboard alone, and changes are announced", async ({ lab, reader, page }) => {
  /** Presses Tab until the target has the focus, which must not take long. */
  async function tabTo(target, key = "Tab") {
    await expect(target).toBeAttached();
    for (let left = 20; left > 0 && !(await target.evaluate((it) => it === document.activeElement)); left--) await page.keyboard.press(key);
    await expect(target).toBeFocused();
  }
  async function press(target, focusedNext) {
    await tabTo(target);
    await page.keyboard.press("Enter");
    await expect(page.locator(focusedNext)).toBeFocused();
  }
  await lab.open("#course");
  await expect(page.locator(".course-page h2")).toBeFocused();
  await press(reader.link("Start: Room for two"), ".lesson-title");
  await tabTo(reader.pane.getByRole("radio").first());
  await page.keyboard.press("ArrowDown");
  await expect(reader.button("Run it")).toBeEnabled();
  await press(reader.button("Run it"), "#lesson-outcome-0");
  await expect(page.locator("#lesson-outcome-0[aria-live]")).toContainText("As you predicted.");
  await expect(page.locator("main > [aria-live]")).toContainText("Pending: 1.");
  await press(reader.button("Continue"), "#lesson-part-1");
  await press(reader.button("Run it"), "#lesson-outcome-1");
  await press(reader.button("Continue"), "#lesson-part-2");
  await press(reader.button("Show a solution"), "#lesson-solution");
  await press(reader.button("Run the solution"), ".lesson-passed");
  await press(reader.link("Next lesson"), ".lesson-title");
  await tabTo(lab.button("Skip to the console"), "Shift+Tab");
  await page.keyboard.press("Enter");
  await expect(lab.commandLine).toBeFocused();
});

test("every shipped lesson opens from the course page", async ({ lab, page }) => {
  test.slow();
  await lab.open("#course");
  await expect(page.locator(".course a").first()).toBeVisible();
  const listed = await page.locator(".course a").evaluateAll((all) => all.map((link) => [link.hash, link.textContent]));
  for (const [hash, title] of listed) {
    await lab.open(hash);
    await expect(page.locator(".lesson-title")).toHaveText(title);
    await lab.settled();
    await expect(page.locator(".board-stale")).toHaveCount(0);
  }
});

test("a step counts in other words, a reload keeps the challenge, and an idle tab erases nothing", async ({ lab, reader, page, context }) => {
  const idle = await context.newPage();
  await idle.goto(`${lab.site}#lesson=ours%2Froom`);
  await expect(idle.getByRole("radio")).toHaveCount(2);
  await reader.open();
  await lab.type("k drain node/node-b --force");
  await reader.button("Continue").click();
  await lab.type("kubectl get no");
  await expect(reader.pane).toContainText("A drain leaves its node cordoned.");
  await reader.button("Continue").click();
  await expect(reader.pane).toContainText("Goals met: 0 of 1");

  await idle.getByRole("link", { name: /^Lessons$/ }).click();
  await expect(idle.locator(".course-page")).toBeVisible();
  await idle.close({ runBeforeUnload: true });
  await page.reload();
  await expect(reader.pane).toContainText("Goals met: 0 of 1");
});

test("a step that the reader's own command spoiled gets no verdict on the prediction", async ({ lab, reader }) => {
  await reader.open();
  await lab.type("kubectl scale deployment web --replicas=1");
  await expect(lab.page.locator("[data-pod]")).toHaveCount(1);
  await reader.runFirstStep();
  await reader.button("Continue").click();
  await reader.button("Run it").click();
  await expect(reader.pane).toContainText("A drain leaves its node cordoned.");
  await expect(reader.pane).toContainText("another result");
  await expect(reader.pane.locator(".lesson-verdict, .lesson-choice .badge")).toHaveCount(0);
});

test("a download that fails or hangs can be tried again", async ({ lab, reader, page }) => {
  const index = reader.files["index.json"];
  reader.files["index.json"] = index.slice(0, 20);
  await lab.open("#course");
  await expect(page.getByRole("alert")).toContainText("index.json");
  reader.files["index.json"] = index;
  await lab.button("Try again").click();
  await expect(reader.link("Start: Room for two")).toBeVisible();
  let asked = 0;
  await page.route("**/room.yaml", (route) => asked++ > 0 && route.fallback());
  await reader.link("Start: Room for two").click();
  await expect(page.getByRole("alert")).toContainText("the server does not answer");
  await lab.button("Try again").click();
  await expect(reader.pane.getByRole("radio")).toHaveCount(2);
});
