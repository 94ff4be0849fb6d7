// The manual in the site, and the ways into it.
import { Playground, expect, expectAccessible, linkTo, test } from "./playground.js";

async function inNewTab(context, link) {
  const [tab] = await Promise.all([context.waitForEvent("page"), link.click()]);
  await tab.waitForLoadState();
  return tab;
}

test("the manual begins with the tutorial, and all goes as that says", async ({ lab: home, page: first, context }) => {
  await home.open();
  const manual = await inNewTab(context, first.getByRole("link", { name: "Manual" }));
  await expect(manual.getByRole("heading", { level: 1 })).toHaveText("Tutorial");
  await expect(manual.getByRole("navigation").getByRole("link").first()).toHaveAttribute("aria-current", "page");
  const page = await inNewTab(context, manual.getByRole("link", { name: "the example" }));
  const lab = new Playground(page);
  await lab.settled();

  await expect(page.locator('[data-pod^="default/web-"]')).toHaveCount(6);
  await lab.pending.click();
  await expect(lab.inspector).toContainText("allows only zone us-east-1c, where it cannot run: not enough CPU (node-c).");
  await lab.change(() => lab.button("DoNotSchedule").click());
  await expect(lab.pending).toHaveCount(0);

  await lab.drag("node-a", "us-east-1b");
  await expect(lab.pending).toHaveAttribute("data-pod", /db-/);
  await expect(lab.zone("us-east-1a")).toContainText("Stranded");
  await lab.change(() => lab.button("Undo").click());

  const [drain, uncordon] = await manual.locator("pre", { hasText: "kubectl" }).allInnerTexts();
  await lab.change(() => lab.type(drain.trim()));
  await expect(lab.podsOn("node-b")).toHaveCount(0);
  await expect(lab.pending).toHaveAttribute("data-pod", /db-/);
  await lab.change(() => lab.type(uncordon.trim()));
  await expect(lab.pending).toHaveCount(0);
  await expect(lab.podsOn("node-b")).toHaveAttribute("data-pod", /db-/);

  const cell = (await lab.answer("Outages")).getByRole("button", { name: "Lose zone us-east-1a, web:" });
  await lab.change(() => cell.click());
  await lab.change(() => lab.button("Back to the outages").click());
});

for (const [lang, name, title] of [["zh-Hans", "手册", "教程"], ["zh-Hant", "手冊", "教學"]]) {
  test(`a reader of ${lang} gets the tutorial in it`, async ({ lab, page, context }) => {
    await lab.open(`?lang=${lang}`);
    const manual = await inNewTab(context, page.getByRole("link", { name }));
    await expect(manual.locator(`main[lang="${lang}"] h1`)).toHaveText(title);
    await expect(manual.getByRole("main")).not.toContainText("**");
  });
}

test("a finding leads to its section, whose example opens with that finding", async ({ lab, page, context }) => {
  const failing = "apiVersion: skewlab/v1\nkind: Scenario\nmetadata: {name: a}\nspec: {steps: [kubectl cordon nobody]}\n";
  const careless = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {containers: [{name: a, image: a}]}\n";
  await lab.open(linkTo(`${failing}---\n${careless}`));
  const findings = await lab.answer("Findings");
  const sectionOf = async (rule) => {
    const manual = await inNewTab(context, findings.locator(`[data-finding="${rule}"]`).getByRole("link"));
    await expect(manual.locator(":target")).toHaveText(rule);
    await expect(manual.locator(":target")).toBeInViewport();
    return manual;
  };
  await sectionOf("step-failed");
  const manual = await sectionOf("no-requests");
  await page.close();
  const example = new Playground(await inNewTab(context, manual.locator(":target ~ .code .try").first()));
  await expect((await example.answer("Findings")).locator("[data-finding]")).toHaveAttribute("data-finding", "no-requests");
});

test("the search finds a section by its words, and what is typed stays text", async ({ lab, page }) => {
  await page.goto(`${lab.site}manual/`);
  const search = page.getByRole("searchbox");
  await search.fill("<img src=x> nowhere");
  await expect(page.locator(".found")).toHaveText("Nothing found.");
  await search.fill("Offline USE");
  await expect(page.locator(".found b").first()).toHaveText("Hosting › Offline use");
  await search.press("Enter");
  await expect(page.locator(":target")).toHaveText("Offline use");
});

for (const [colorScheme, width] of [["light", 390], ["dark", 1280]]) {
  test(`axe finds nothing in the manual, ${colorScheme} and ${width} wide`, async ({ lab, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    for (const name of ["index", "tutorial.zh-Hant", "check"]) {
      await page.goto(`${lab.site}manual/${name}.html`);
      await page.getByRole("searchbox").fill("drain");
      await expect(page.locator(".found a").first()).toBeVisible();
      await expectAccessible(page);
      expect(await page.locator("html").evaluate((root) => root.scrollWidth)).toBe(width);
    }
  });
}
