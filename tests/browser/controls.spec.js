// That each control does what it says, on a user's own manifests and on a cluster that has a past.
import { readFile } from "node:fs/promises";

import { Playground, expect, fixture, linkTo, test } from "./playground.js";

const pinned = await fixture("pinned.yaml");
const migration = await readFile(new URL("../../public/examples/zone-migration.yaml", import.meta.url), "utf8");
const node = (name) => `apiVersion: v1\nkind: Node\nmetadata: {name: ${name}}\n`;
const barePod = "---\n{apiVersion: v1, kind: Pod, metadata: {name: bare}, spec: {nodeName: two, containers: [{name: a, image: a}]}}\n";

const toast = (page) => page.locator(".toast");
const steps = (lab) => lab.transcript.locator(".entry-command code");

/** Each pod's zone and node. */
const placements = (page) =>
  page.$$eval("[data-pod]", (pods) =>
    Object.fromEntries(pods.map((pod) => [pod.dataset.pod, [pod.closest("[data-zone]")?.dataset.zone, pod.closest("[data-node]")?.dataset.node].join()])),
  );

for (const [how, manifests] of [
  ["left to default", pinned],
  ["written out", pinned.replace("aws.com\n", "$&volumeBindingMode: Immediate\n").replace("checkout-api}\nspec:\n", "$&  replicas: 1\n")],
]) {
  test(`both flips and a drag change the board of pasted manifests, and the link shows it, with fields ${how}`, async ({ lab, page, browser, site }) => {
    await lab.open();
    await lab.paste(manifests);
    await expect(lab.pending).toHaveCount(3);
    await lab.change(() => lab.flip("volumeBindingMode").click());
    await expect(lab.podsOn("one", "ledger")).toHaveCount(3);
    await expect(lab.zone("eu-central-1a").locator("[data-disk]")).toHaveCount(3);
    await lab.change(() => lab.button("More replicas of checkout-api").click());
    await expect(lab.pending).toHaveCount(2);
    await lab.change(() => lab.flip("whenUnsatisfiable").click());
    await expect(lab.pending).toHaveCount(0);
    const text = await lab.downloaded();
    expect(text).toMatch(/volumeBindingMode: WaitForFirstConsumer.*replicas: 2.*ScheduleAnyway/s);
    expect(text).not.toContain("steps");

    await lab.drag("one", "eu-central-1b");
    await expect(lab.pending).toHaveCount(3);
    await expect(lab.zone("eu-central-1a").locator("[data-disk]")).toContainText(["Stranded", "Stranded", "Stranded"]);

    const fresh = new Playground(await (await browser.newContext()).newPage(), site);
    await fresh.open(new URL(page.url()).hash);
    expect(await placements(fresh.page)).toEqual(await placements(page));
    await expect(fresh.page.locator("[data-flip]")).toHaveText(["WaitForFirstConsumer", "ScheduleAnyway"]);
    await fresh.page.context().close();
  });
}

test("after a drag a new node is one more step, and the flip that has to replay says so", async ({ lab, page }) => {
  await lab.open();
  await lab.drag("node-b", "us-east-1a");
  await expect(page.locator("[data-pending]")).toContainText("its disk is in us-east-1b, which has no node");
  const placed = Object.entries(await placements(page)).filter(([, place]) => place !== ",");
  await lab.change(() => lab.button("Add a node to us-east-1b").click());
  expect(await placements(page)).toMatchObject({ ...Object.fromEntries(placed), "default/db-0": "us-east-1b,node-b2" });

  await expect(page.getByRole("region", { name: "Board" })).toContainText("a flip replays the steps");
  await lab.change(() => lab.flip("volumeBindingMode").click());
  await expect(toast(page)).toContainText("replayed from the start");
  await expect(steps(lab)).toHaveCount(2);
});

test("a dialog opens with its own text, and takes no blank answer", async ({ lab, page }) => {
  const field = page.getByRole("dialog").getByRole("textbox");
  await lab.open();
  await lab.change(() => lab.type("kubectl cordon node-a"));
  await lab.change(() => lab.type("sleep 5"));
  await lab.button("Edit step 1").click();
  await field.fill("kubectl cordon node-b");
  await lab.change(() => lab.button("Save").click());
  await lab.button("Edit step 2").click();
  await expect(field).toHaveValue("sleep 5");
  await field.fill("abandoned");
  await lab.button("Cancel").click();
  await lab.button("Edit step 2").click();
  await expect(field).toHaveValue("sleep 5");
  await lab.button("Cancel").click();

  await lab.add("Zone");
  await expect(field).toHaveValue("us-east-1d");
  await field.fill("   ");
  await field.press("Enter");
  await expect(page.getByRole("dialog").locator("input:invalid")).toBeVisible();
});

test("a step that fails says so, and a double click is one click", async ({ lab, page }) => {
  await lab.open(linkTo(pinned + barePod));
  await lab.choose("node two", "Drain");
  await expect(toast(page)).toContainText(/Step 1 failed.*declare no controller/);

  await lab.choose("node three", "Fail");
  await expect(toast(page)).toContainText("Running cluster");
  // The command after each double click takes its turn after both clicks.
  await lab.button("Skip to next timer").dblclick();
  await lab.type("kubectl cordon one");
  await expect(steps(lab)).toHaveText([/drain/, /fail-node/, /sleep/, /cordon/]);
  await lab.button("Remove step 1").dblclick();
  await lab.type("kubectl uncordon one");
  await expect(steps(lab)).toHaveText([/fail-node/, /sleep/, /cordon/, /uncordon/]);
});

test("the keyboard keeps its place: in the console's line, for undo, and on a node", async ({ lab, page }) => {
  await lab.open();
  await lab.change(() => lab.type("kubectl cordon node-a"));
  await lab.change(() => page.keyboard.press("ControlOrMeta+z"));
  await expect(steps(lab)).toHaveCount(0);

  await lab.commandLine.fill("kubectl get po");
  await lab.commandLine.press("ArrowUp");
  await expect(lab.commandLine).toHaveValue("kubectl cordon node-a");
  await lab.commandLine.press("ArrowDown");
  await expect(lab.commandLine).toHaveValue("kubectl get po");

  await lab.button("node-a").focus();
  await lab.change(() => page.keyboard.press("ArrowRight"));
  await lab.change(() => page.keyboard.press("ControlOrMeta+z"));
  await expect(lab.zone("us-east-1a").getByRole("button", { name: "node-a", exact: true })).toBeFocused();
});

test("a text that is pasted over stays as a draft, and leaves nothing on the board or in the console", async ({ lab, page }) => {
  const leaveTraces = async (node, zone) => {
    await lab.drag(node, zone);
    await lab.type("kubectl get nodes");
    await expect(lab.transcript).toContainText("STATUS");
  };
  await lab.open();
  await lab.paste(pinned);
  await leaveTraces("three", "eu-central-1a");
  const first = await lab.downloaded();
  await lab.paste(await fixture("shop.yaml"));
  await expect(page.locator("[data-zone] h2")).toHaveText(["us-east-1a", "us-east-1b", "us-east-1c"]);
  await expect(lab.transcript).not.toContainText("STATUS");
  await expect(page.locator(".pod-moved")).toHaveCount(0);

  await page.reload();
  await lab.settled();
  await leaveTraces(await lab.zone("us-east-1a").locator("[data-node]").getAttribute("data-node"), "us-east-1c");
  await lab.button("Open").click();
  await lab.change(() => page.getByRole("menuitem", { name: /ledger.*draft/ }).click());
  expect(await lab.downloaded()).toBe(first);
  await expect(lab.zone("us-east-1a")).toHaveCount(0);
  await expect(lab.transcript).not.toContainText("STATUS");
});

test("an edit of an applied file waits to be applied again, and outlives an immediate reload", async ({ lab, page }) => {
  const spec = { steps: ["kubectl apply -f more.yaml"], files: { "more.yaml": node("first") } };
  await lab.open(linkTo(`${pinned}---\n${JSON.stringify({ apiVersion: "skewlab/v1", kind: "Scenario", metadata: { name: "a" }, spec })}\n`));
  await lab.button("more.yaml").click();
  const editor = page.getByRole("textbox", { name: "File" });
  await editor.press("ControlOrMeta+End");
  // The worker never hears of the typing, however slow the reload is.
  await page.evaluate(() => (Worker.prototype.postMessage = () => {}));
  await page.keyboard.insertText(`---\n${node("second")}`);
  await page.reload();
  await expect(editor).toContainText("second");
  await expect(page.getByText("Not applied yet")).toBeVisible();
  await expect(lab.node("first")).toBeVisible();
  await expect(lab.node("second")).toHaveCount(0);

  await lab.button("Apply again").click();
  await expect(lab.zone("").locator("[data-node] header")).toHaveText(["first", "second"]);
  await expect(steps(lab)).toHaveText([/apply/, /^cp /, /apply/]);
  await expect(lab.button("Apply again")).toBeHidden();
});

test("a button on an earlier board does not act on what has since taken its object's name", async ({ lab, page }) => {
  await lab.open(linkTo(migration));
  await page.getByLabel("stateful in us-east-1c").click();
  await lab.change(() => lab.button("Apply").click());
  await lab.zone("us-east-1c").locator("[data-disk]").click();
  await lab.change(() => lab.button("Delete its claim").click());
  await expect(lab.pending).toHaveCount(0);

  await lab.transcript.getByRole("button", { name: /nodegroup-deleted/ }).click();
  await lab.button("Delete its claim").click();
  await expect(toast(page)).toContainText(/data-store-\d has since been replaced/);
  await expect(steps(lab)).toHaveCount(5);
});
