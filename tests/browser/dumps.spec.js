// Dumps that are too large to open as they are.
import { mkdir, writeFile } from "node:fs/promises";

import { nodeName, realisticDump } from "./clusters.js";
import { expect, test } from "./playground.js";

const [NODES, PODS] = [3, 6];
const LONGEST_AS_IT_IS = 64 << 20;

/** A small cluster, with so much in one object's `managedFields` that it has to be condensed. */
function padded(format) {
  const entries = Array.from({ length: 1 + LONGEST_AS_IT_IS / 1024 }, (_, index) => `f:${index}`.padEnd(1024, "x"));
  const text = realisticDump(NODES, PODS, format);
  return format === "json"
    ? text.replace('"fieldsV1": {', (key) => `${key}${entries.map((entry) => `"${entry}": {},\n`).join("")}`)
    : text.replace(/^( +)fieldsV1:\n/m, (line, margin) => `${line}${entries.map((entry) => `${margin}  ${entry}: {}\n`).join("")}`);
}

async function pick(page, content) {
  await mkdir(test.info().outputDir, { recursive: true });
  await writeFile(test.info().outputPath("cluster"), content);
  await page.locator("input[type=file]").setInputFiles(test.info().outputPath("cluster"));
}

async function expectCondensed(lab, page) {
  await expect(page.getByText("the text leaves out managedFields").first()).toBeVisible({ timeout: 60_000 });
  await expect(page.locator("[data-node] [data-pod]")).toHaveCount(PODS);
  await lab.settled();
  return lab.downloaded();
}

test("a large dump in JSON opens without its managedFields, and takes a drop", async ({ lab, page }) => {
  await lab.open();
  await pick(page, padded("json"));
  const whole = JSON.parse(realisticDump(NODES, PODS, "json"));
  whole.items.forEach((item) => (item.metadata.managedFields = []));
  expect(JSON.parse(await expectCondensed(lab, page))).toEqual(whole);
  await lab.drag(nodeName(0), "us-east-1c");
  await expect(lab.zone("us-east-1c").locator(`[data-node="${nodeName(0)}"]`)).toBeVisible();
});

test("so does one in YAML, as PowerShell saves it", async ({ lab, page }) => {
  await lab.open();
  await pick(page, Buffer.from(`\ufeff${padded("yaml").replaceAll("\n", "\r\n")}`, "utf16le"));
  const expected = realisticDump(NODES, PODS, "yaml").replace(/^ {4}managedFields:\n( {4}[- ] .*\n)+/gm, "    managedFields: []\n");
  expect(await expectCondensed(lab, page)).toBe(expected);
});

test("a paste of that size opens as a file does", async ({ lab, page }) => {
  await lab.open();
  const paste = (editor, [text, padding]) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text.replace('"fieldsV1":', (key) => key + " ".repeat(padding)));
    editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  };
  await page.getByRole("textbox", { name: "Scenario YAML" }).focus();
  await page.locator(".cm-content:visible").evaluate(paste, [realisticDump(NODES, PODS, "json"), LONGEST_AS_IT_IS]);
  await expectCondensed(lab, page);
});

test("what is still too long is refused, and the limit is named", async ({ lab, page }) => {
  await lab.open();
  await pick(page, `# ${"x".repeat(1021)}\n`.repeat(129 << 10));
  await expect(page.getByText("over the page's limit of 128 MiB").first()).toBeVisible({ timeout: 60_000 });
});
