// Node groups, the bill and the scenario's files.
import { readFile } from "node:fs/promises";

import { expect, linkTo, test } from "./playground.js";

const migration = await readFile(new URL("../../public/examples/zone-migration.yaml", import.meta.url), "utf8");

test("a group moves from three zones to two, to a Running pod and an orphaned disk", async ({ lab, page }) => {
  await lab.open(linkTo(migration));
  const pod = await lab.zone("us-east-1c").locator("[data-pod]").getAttribute("data-pod");
  const claim = `data-${pod.split("/")[1]}`;
  await expect(lab.inspector).toContainText(/Cost a month\s*\$234\.24/);

  const link = page.url();
  await page.getByLabel("stateful in us-east-1c").click();
  await expect(page.getByRole("dialog")).toContainText(`${claim} stays in us-east-1c`);
  await lab.button("Cancel").click();
  await expect(page.getByLabel("stateful in us-east-1c")).toBeChecked();
  expect(page.url()).toBe(link);

  await page.getByLabel("stateful in us-east-1c").click();
  await lab.change(() => lab.button("Apply").click());
  await expect(page.locator("[data-group]")).toHaveAttribute("data-group", "stateful-v2");
  await expect(lab.zone("us-east-1c").locator("[data-node]")).toHaveCount(0);
  await expect(lab.pending).toHaveAttribute("data-pod", pod);
  await expect(page.getByRole("region", { name: "Timeline" })).toContainText("Removed by the Auto Scaling group");

  const left = lab.zone("us-east-1c").locator("[data-disk]");
  await left.click();
  await lab.change(() => lab.button("Delete its claim").click());
  await expect(page.locator(`[data-node] [data-pod="${pod}"]`)).toHaveAttribute("title", /Running/);
  await expect(left).toContainText("Orphaned, $8.00/mo");
  await expect(page.getByRole("region", { name: "Board" })).toContainText("$242.24");

  await lab.change(() => lab.button("Delete the disk").click());
  await expect(left).toHaveCount(0);
  await expect(page.getByRole("region", { name: "Board" })).toContainText("$234.24");
});

test("a group's stepper adds a node", async ({ lab, page }) => {
  await lab.open(linkTo(migration));
  await lab.change(() => lab.button("Raise the desired size of stateful").click());
  await expect(page.locator("[data-node]")).toHaveCount(4);
  await expect(lab.transcript).toContainText("desiredSize=4");
});

test("a file has a tab of its own, whose typing reaches the scenario and can be undone", async ({ lab, page }) => {
  await lab.open();
  await lab.button("Add a file for steps to read").click();
  await lab.button("Add file").click();
  await expect.poll(() => lab.downloaded()).toContain("main.tf");
  const editor = page.getByRole("textbox", { name: "File" });
  await editor.fill('variable "zones" {\n  default = 3\n}\n');
  await expect(editor.locator(".tok-number")).toHaveText("3");
  await expect.poll(() => lab.downloaded()).toMatch(/main\.tf: \|\n +variable "zones"/);
  await lab.button("Undo").click();
  await expect(editor).not.toContainText("variable");
  await lab.button("scenario.yaml").click();
  await expect(page.getByRole("textbox", { name: "Scenario YAML" })).toContainText("main.tf");
});

test("a node says why the autoscaler keeps it or counts down, and the timeline says who removed it", async ({ lab, page }) => {
  const autoscaler = "---\napiVersion: skewlab/v1\nkind: ClusterAutoscaler\nmetadata: {name: default}\nspec: {}\n";
  await lab.open(linkTo(migration.replace("replicas: 3", "replicas: 2") + autoscaler));
  await lab.change(() => lab.type("sleep 1m"));
  const nodes = page.locator("[data-node]");
  await expect(nodes.filter({ hasText: "Kept: " })).toHaveCount(2);
  await expect(nodes.filter({ hasText: /Unneeded: goes in \dm/ })).toHaveCount(1);
  await lab.change(() => lab.type("sleep 12m"));
  await expect(nodes).toHaveCount(2);
  await expect(page.getByRole("region", { name: "Timeline" })).toContainText("Removed by the autoscaler");
});

test("Terraform runs in the page", async ({ lab, page }) => {
  await lab.open();
  await lab.paste(await readFile(new URL("../recorded/eks/three-zones-to-two.yaml", import.meta.url), "utf8"));
  await expect(page.locator("[data-node]")).toHaveCount(2);
  await expect(lab.transcript).toContainText("No changes.");
});
