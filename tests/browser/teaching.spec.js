// Handing in, the trainer's table, and lessons that come by link.
import { readFile } from "node:fs/promises";

import { strToU8, zipSync } from "fflate";

import { expect, expectAccessible, linkTo } from "./playground.js";
import { LESSON, test } from "./reader.js";

const SAMPLES = new URL("../../crates/cli/tests/grading/v1/", import.meta.url);
const sample = (name) => readFile(new URL(name, SAMPLES), "utf8");
const keptLesson = () => readFile(new URL("../releases/0.1.0/lesson.yaml", import.meta.url));

const rowOf = (page, name) => page.getByRole("row").filter({ has: page.getByRole("rowheader", { name }) });
const asFile = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

async function saved(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: button }).click()]);
  return [file.suggestedFilename(), await readFile(await file.path(), "utf8")];
}

async function choose(page, button, ...files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByRole("button", { name: button }).click()]);
  await chooser.setFiles(files);
}

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(([name, text]) => {
    const data = new DataTransfer();
    data.items.add(new File([text], name));
    return data;
  }, [name, text]);
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

/** Gives the link, and leaves the dialog open. */
async function handIn({ page }, name) {
  await page.getByRole("button", { name: "Actions for this lesson" }).click();
  await page.getByRole("menuitem", { name: "Hand in" }).click();
  await page.getByLabel("Your name").fill(name);
  await page.keyboard.press("Enter");
  return page.getByLabel("The link to hand in").inputValue();
}

test("students hand in a link and a file, and the trainer gets a table, an attempt and CSV", async ({ lab, reader, page }) => {
  await reader.open();
  await reader.reachChallenge();
  const stuck = await handIn(lab, "=1+1 <b>Bo</b>");
  await expect(page.getByRole("dialog")).toContainText("Not passed");
  await lab.button("Close").click();
  await lab.type("kubectl uncordon node/node-b");
  await expect(reader.pane).toContainText("Challenge passed.");
  const solved = await handIn(lab, "王小明");
  const [name, file] = await saved(page, "Download the file");
  expect(name).toMatch(/\.hand-in\.json$/);
  await lab.button("Close").click();
  const own = await lab.downloaded();

  await reader.link(/^Lessons$/).click();
  await reader.link("Check hand-ins").click();
  await page.getByLabel("Links, as copied").fill(`Bo: ${stuck}\nMing: ${solved}.\nCy: ${solved.slice(0, 300)}`);
  await lab.button("Add the links").click();
  await choose(page, "Choose files", asFile("class.zip", zipSync({ "ming/work.json": strToU8(file) })));
  await expect(rowOf(page, "王小明")).toContainText(/Passed.*pasted 1:2, class\/work\.json/);
  await expect(rowOf(page, "<b>Bo</b>").getByRole("img", { name: /^Not met/ })).toBeVisible();
  await expect(rowOf(page, "<b>Bo</b>").getByRole("img", { name: "Wrong. Chose 1." })).toBeVisible();
  await expect(rowOf(page, "pasted 1:3")).toContainText(/cut off.*Cy:/);
  const [, csv] = await saved(page, "Download CSV");
  expect(csv).toMatch(/^\ufeff"Name",.*\r\n"'=1\+1 <b>Bo<\/b>","Room for two","Not passed",0,1,0,1,.*\r\n"王小明","Room for two","Passed",1,1,/);

  await rowOf(page, "<b>Bo</b>").getByRole("link").click();
  await expect(reader.pane).toContainText("Hand-in of =1+1 <b>Bo</b>.");
  await expect(reader.pane).toContainText("Goals met: 0 of 1");
  await lab.button("Add a node to east").click();
  await expect(reader.pane).toContainText("Challenge passed.");
  await page.goBack();
  await page.reload();
  await expect(rowOf(page, "<b>Bo</b>")).toContainText("Not passed");
  await lab.open("#lesson=ours%2Froom");
  await expect(reader.pane).toContainText("Lesson finished");
  expect(await lab.downloaded()).toBe(own);
});

test("hand-ins dropped on the playground get a verdict only once the trainer gives their lesson", async ({ lab, page }) => {
  await lab.open();
  await drop(page, "ada.json", await sample("ada.hand-in.json"));
  await expect(rowOf(page, "Ada")).toContainText('Its lesson, "A cordon", is not among those known here.');
  await drop(page, "lesson.yaml", String(await keptLesson()));
  await expect(rowOf(page, "lesson.yaml")).toContainText("no hand-in");
  await rowOf(page, "Ada").getByRole("link").click();
  await expect(page.locator(".pane-lesson")).toContainText("Its lesson is not known here");
  await expect(lab.podsOn("node-b")).toHaveCount(1);
  await page.getByRole("link", { name: "Check hand-ins" }).click();
  await choose(page, "Add a lesson's file", asFile("nodes.yaml", "kind: ["));
  await expect(page.getByRole("alert")).toContainText("nodes.yaml cannot be played");
  await choose(page, "Add a lesson's file", asFile("mine.yaml", await keptLesson()));
  await expect(rowOf(page, "Ada")).toContainText("Passed");

  await lab.open(new URL((await sample("link.txt")).trim()).hash);
  await expect(page.locator(".pane-lesson")).toContainText(/Hand-in of 小明.*Not what you predicted.*Goals met: 0 of 1/s);
  await page.getByRole("link", { name: "Check hand-ins" }).click();
  await lab.button("Remove mine").click();
  await expect(rowOf(page, "小明")).toContainText("not among those known");
  await page.getByRole("link", { name: "Playground" }).click();
  await expect(lab.pod("default/db-0")).toBeVisible();
});

test("a hand-in that runs away is stopped, and the next is marked", async ({ lab, page }) => {
  test.slow();
  const ada = JSON.parse(await sample("ada.hand-in.json"));
  const busy = "  - for i in $(seq 9000); do kubectl get nodes -o yaml | wc -l; done\n".repeat(2000);
  const endless = { ...ada, name: "Aaron", attempt: ada.attempt.replace("  steps:\n", () => `  steps:\n${busy}`) };
  await page.goto(`${lab.site}#hand-ins`);
  await choose(page, "Add a lesson's file", asFile("mine.yaml", await keptLesson()));
  await choose(page, "Choose files", asFile("a.json", JSON.stringify(endless)), asFile("b.json", JSON.stringify(ada)));
  await expect(lab.button("Download CSV")).toBeDisabled();
  await expect(rowOf(page, "Ada")).toContainText("Passed", { timeout: 60_000 });
  await expect(rowOf(page, "Aaron")).toContainText(/Not checked.*limit of 20 s/);
});

test("a lesson given by link joins the course page with its progress, and can be removed", async ({ lab, reader, page }) => {
  await lab.open(linkTo(LESSON.replace("Room for two", "Sent to me")));
  await reader.runFirstStep();
  await reader.link("From links · 1 of 1").click();
  await page.reload();
  await reader.link("Sent to me Started").click();
  await reader.button("Continue").click();
  await reader.button("Run it").click();
  await reader.button("Continue").click();
  await lab.type("kubectl uncordon node-b");
  await reader.link("All lessons").click();
  await expect(reader.link("Sent to me Finished")).toBeVisible();
  await expect(page.locator(".course-page")).toContainText("1 of 3 finished");
  await expectAccessible(page);
  await lab.button("Remove Sent to me").click();
  await expect(page.locator(".course")).toHaveCount(1);
  await page.reload();
  await expect(page.locator(".course-page")).toContainText("0 of 2 finished");
});

test("a lesson's file is not in the student's menu, and its author opens it with the option edit", async ({ lab, reader, page }) => {
  await reader.open();
  await lab.button("Actions for this lesson").click();
  await expect(page.getByRole("menuitem")).toHaveText(["Hand in", "Start over", "Take this cluster to the playground", "Present"]);
  await page.keyboard.press("Escape");
  await page.goto(`${lab.site}#lesson=ours%2Froom&edit`);
  await expect(lab.button("Play as a lesson")).toBeVisible();
  expect(await lab.downloaded()).toBe(LESSON);
  const other = LESSON.replace("Room for two", "Another");
  await page.goto(`${lab.site}${linkTo(other)}&edit`);
  await expect(page).toHaveTitle(/^Another/);
  expect(await lab.downloaded()).toBe(other);
});

for (const [colorScheme, width] of [["light", 390], ["dark", 1280]]) {
  test(`axe finds nothing in handing in or in the table, ${colorScheme}, ${width} pixels wide`, async ({ lab, reader, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 780 });
    await reader.open();
    await reader.reachChallenge();
    const link = await handIn(lab, "Ada");
    await expectAccessible(page);
    await lab.button("Close").click();
    await lab.open(new URL(link).hash);
    await expect(reader.pane).toContainText("Hand-in of Ada.");
    await expectAccessible(page);
    await reader.link("Check hand-ins").click();
    await choose(page, "Choose files", asFile("notes.txt", "Nothing"));
    await expect(rowOf(page, "notes.txt")).toBeVisible();
    await expect(rowOf(page, "Ada")).toContainText("Not passed");
    await expectAccessible(page);
    expect(await page.locator(".course-page").evaluate((shown) => shown.scrollWidth)).toBe(width);
  });
}
