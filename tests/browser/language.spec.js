import { expect } from "./playground.js";
import { test } from "./reader.js";

async function switchTo(page, name, tag) {
  await page.locator("#language").click();
  await page.getByRole("menuitem", { name }).click();
  await expect(page.locator("html")).toHaveAttribute("lang", tag);
  await expect(page.locator("#language")).toBeFocused();
}

for (const [languages, tag, word] of [
  [["zh-TW"], "zh-Hant", "主控台"],
  [["fr", "zh-HK", "en"], "zh-Hant", "主控台"],
  [["zh-Hans-MO"], "zh-Hans", "控制台"],
  [["zh"], "zh-Hans", "控制台"],
  [["ja", "de"], "en", "Console"],
]) {
  test(`a browser set to ${languages} gets ${tag}, and fetches no other`, async ({ lab, page }) => {
    await page.addInitScript((value) => Object.defineProperty(navigator, "languages", { value }), languages);
    const fetched = [];
    page.on("request", (request) => fetched.push(...(request.url().match(/locales\/.*|markdown/) ?? [])));
    await lab.open();
    await expect(page.locator("html")).toHaveAttribute("lang", tag);
    await expect(page.getByRole("heading", { name: word })).toBeVisible();
    expect(fetched).toEqual([`locales/${tag}.txt`]);
  });
}

test("a switch of language loses nothing, and is remembered unless the address says otherwise", async ({ lab, page }) => {
  await lab.open();
  await lab.drag("node-a", "us-east-1b");
  await lab.type("kubectl top nodes");
  await expect(lab.transcript).toContainText("CPU(cores)");
  await lab.commandLine.fill("kubectl get");
  await switchTo(page, "繁體中文", "zh-Hant");
  await expect(lab.transcript).toContainText("CPU(cores)");
  await expect(page.getByLabel("kubectl 指令")).toHaveValue("kubectl get");
  await expect(page.getByRole("textbox", { name: "情境 YAML" })).toContainText("apiVersion");
  await lab.change(() => lab.button("復原").click());
  expect(lab.linked()).not.toContain("move-node");
  await lab.drag("node-a", "us-east-1c");
  expect(lab.linked().match(/move-node/g)).toHaveLength(1);
  await page.reload();
  await expect(lab.button("復原")).toBeVisible();
  await lab.open("?lang=zh-CN");
  await expect(lab.button("撤销")).toBeVisible();
});

test("a lesson changes language where it stands, and falls back on the other script and then on English", async ({ reader, page }) => {
  await reader.open();
  await reader.runFirstStep();
  await switchTo(page, "简体中文", "zh-Hans");
  await expect(reader.pane.getByRole("heading", { name: "容得下两个" })).toBeVisible();
  await expect(reader.pane).toContainText("每個節點只容得下一個");
  await expect(reader.pane).toContainText("和你预测的不同。");
  await expect(reader.pane).toContainText("node-a is full.");
});

test("the reader's place in a lesson stays when the language changes", async ({ reader, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await reader.open();
  await reader.reachChallenge();
  await expect(page.locator(".lesson-title")).not.toBeInViewport();
  await switchTo(page, "简体中文", "zh-Hans");
  await expect(page.locator(".lesson-goals")).toBeInViewport();
});

/** Runs of English words, outside code and what is marked as being in English, as Kubernetes' own messages are. */
function englishOnThePage() {
  const isOurs = (element) => !element.closest("code, pre, kbd, noscript, .cm-editor, .editor-preview, body [lang=en]");
  const elements = [...document.body.querySelectorAll("*")].filter(isOurs);
  const own = (element) => [...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data);
  const texts = elements.flatMap((element) => [...own(element), element.title, element.ariaLabel ?? ""]);
  const isCommand = (text) => /^(kubectl|aws|sim|terraform|helm|eksctl|cp|sleep) /.test(text);
  return [...new Set(texts.filter((text) => !isCommand(text) && /\b([a-z]{2,},? ){2}[a-z]{2,}\b|\b\d+m\d+s\b|\b(labels|status|workload): /i.test(text)))];
}

for (const name of ["the-whole-move", "helm-timeout", "autoscaler-beliefs"]) {
  test(`the lesson ${name} shows no English of the page's own in Chinese`, async ({ lab, page }) => {
    await lab.open(`#lesson=${name}&lang=zh-Hant&step=99`);
    const goOn = page.locator(".lesson-part:last-of-type > .lesson-buttons:visible .button-primary");
    await expect(goOn.or(page.locator(".lesson-goals"))).toBeVisible();
    if (await goOn.isVisible()) await goOn.click();
    await expect(page.locator(".lesson-goals small").first()).toBeAttached();
    await lab.settled();
    expect(await page.evaluate(englishOnThePage)).toEqual([]);
  });
}
