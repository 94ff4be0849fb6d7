// Building a cluster with forms, and carrying a pod over its nodes.
import { expect, expectAccessible, linkTo, test } from "./playground.js";

const field = (lab, name) => lab.inspector.locator(`[data-field="${name}"]`).first();
const input = (lab, name) => field(lab, name).getByRole("textbox");
const carry = (page) => page.getByRole("application");

async function pick(lab, name, choice) {
  await field(lab, name).locator("[aria-haspopup]").click();
  await lab.page.getByRole("menuitem", { name: choice }).first().click();
}

async function offers(page) {
  const dialog = page.getByRole("dialog");
  await expect(dialog.locator('[data-job="done"]')).toBeAttached({ timeout: 60_000 });
  return dialog;
}

async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function carryTo(page, pod, node) {
  const [from, to] = [await centre(pod), await centre(node)];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
}

test("a three-zone cluster is built, and a disk is stranded, with no typing", async ({ lab, page }) => {
  await lab.open();
  await lab.button("Open").click();
  await lab.change(() => page.getByRole("menuitem", { name: "Blank scenario" }).click());
  const invitation = page.locator(".invitation");
  await invitation.getByRole("button", { name: "Node group" }).click();
  await pick(lab, "instanceType", "m5.xlarge");
  await lab.change(() => lab.button("Add the Node group").click());
  await expect(page.locator("[data-zone] [data-node]")).toHaveCount(3);

  await invitation.getByRole("button", { name: "Deployment" }).click();
  await lab.button("Raise: Replicas").click({ clickCount: 3 });
  await pick(lab, "topologySpreadConstraints", "Over zones");
  await expect(lab.inspector).toContainText("whenUnsatisfiable: DoNotSchedule");
  await lab.change(() => lab.button("Add the Deployment").click());
  await expect(invitation).toHaveCount(0);

  await lab.add("StatefulSet");
  await pick(lab, "podAntiAffinity", "Its own pods");
  await lab.change(() => lab.button("Add the StatefulSet").click());
  for (const zone of ["us-east-1a", "us-east-1b", "us-east-1c"]) {
    await expect(lab.zone(zone).locator('[data-pod^="default/web"]')).toHaveCount(2);
    await expect(lab.zone(zone).locator("[data-disk]")).toHaveCount(1);
  }

  await page.getByRole("checkbox", { name: /us-east-1c/ }).click();
  await expect(page.getByRole("dialog")).toContainText("It would strand");
  await lab.change(() => lab.button("Apply").click());
  await expect(lab.zone("us-east-1c").locator("[data-disk]")).toContainText("Stranded");
  await expect(page.locator('[data-pending] [data-pod^="default/db"]')).toHaveCount(1);
});

test("a control marks the line that it edits, keeps bad input, and adds a command to a running cluster", async ({ lab, page }) => {
  await lab.open();
  await lab.button("Edit web").click();
  await lab.change(() => lab.button("Raise: Largest gap").click());
  await expect(page.locator(".editor-marked")).toHaveText([/maxSkew: 2/]);
  await expect(lab.button("Raise: Largest gap")).toBeFocused();
  await expect(lab.pending).toHaveCount(0);

  await input(lab, "requests.memory").fill("2 GB");
  await page.keyboard.press("Enter");
  await expect(field(lab, "requests.memory")).toContainText("“2 GB” is no amount");
  await expect(input(lab, "requests.memory")).toHaveValue("2 GB");
  await lab.button("Running cluster").click();
  await lab.change(() => pick(lab, "requests.memory", "512Mi"));
  await expect(field(lab, "requests.memory")).not.toContainText("no amount");
  expect(lab.linked()).toContain("kubectl set resources deployment web -c web --requests=memory=512Mi");
  await lab.change(() => lab.button("Undo").click());
  await expect(input(lab, "requests.memory")).toHaveValue("1Gi");
});

test("a new workload is not added while one of its fields is refused", async ({ lab }) => {
  await lab.open();
  await lab.add("Deployment");
  await input(lab, "name").fill("web");
  await lab.button("Add the Deployment").click();
  await expect(field(lab, "name")).toContainText("There is a Deployment named web already");
  await expect(input(lab, "name")).toBeFocused();
  await input(lab, "name").fill("cart");
  await lab.change(() => lab.button("Add the Deployment").click());
  await expect(lab.inspector.getByRole("heading", { name: /^cart/ })).toBeVisible();
});

test("a running node is replaced only once its plan is applied", async ({ lab, page }) => {
  await lab.open();
  await lab.button("Running cluster").click();
  await lab.button("Actions for node node-c").click();
  await page.getByRole("menuitem", { name: "Resize…" }).click();
  await pick(lab, "allocatable.cpu", "4");
  await expect(page.getByRole("dialog")).toContainText("kubectl drain node-c");
  await lab.button("Cancel").click();
  await expect(input(lab, "allocatable.cpu")).toHaveValue("1");
  await pick(lab, "allocatable.cpu", "4");
  await lab.change(() => lab.button("Apply").click());
  await expect(lab.pending).toHaveCount(0);
});

test("each node answers a dragged pod, and a drop offers the edits that put it there", async ({ lab, page }) => {
  await lab.open();
  await carryTo(page, lab.pending, lab.node("node-a"));
  await expect(lab.node("node-a")).toContainText("spread too uneven");
  await expect(lab.node("node-c")).toContainText("not enough CPU");
  await expect(carry(page)).toContainText("maxSkew");
  await page.mouse.up();
  await expect((await offers(page)).getByRole("radio").first()).toHaveAccessibleName(/raise the maxSkew of web to 2/i);
  await lab.change(() => lab.button("Apply").click());
  await expect(lab.podsOn("node-a", "web")).toHaveCount(3);

  await carryTo(page, lab.podsOn("node-a", "db"), lab.node("node-b"));
  await page.mouse.up();
  await expect(await offers(page)).toContainText("the disk of claim");
  await expect(page.getByRole("dialog")).toContainText("A disk never leaves its place");
  await expect(lab.button("Apply")).toBeHidden();
});

test("keys carry a pod, and Escape puts it back", async ({ lab, page }) => {
  await lab.open();
  await lab.pending.press("ArrowRight");
  await expect(carry(page)).toBeFocused();
  await expect(carry(page).getByRole("status")).toContainText("node-a");
  await page.keyboard.press("Escape");
  await expect(lab.pending).toBeFocused();
  await lab.pending.press("ArrowRight");
  await expect(carry(page)).toBeFocused();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await (await offers(page)).getByRole("radio").first().focus();
  await lab.change(() => page.keyboard.press("Enter"));
  await expect(lab.podsOn("node-b", "web")).toHaveCount(3);
});

test("on a folded board a pod is carried to a node that is out of sight", async ({ lab, page }) => {
  const group = "{apiVersion: skewlab/v1, kind: NodeGroup, metadata: {name: a}, spec: {zones: [us-east-1a], desiredSize: 90}}";
  const pod = "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {nodeSelector: {disk: ssd}, containers: [{name: a, image: a}]}}";
  await lab.open(linkTo(`${group}\n---\n${pod}`));
  await lab.pending.press("ArrowRight");
  await expect(carry(page)).toBeFocused();
  await page.keyboard.press("End");
  const target = page.locator("[data-node][data-carry]");
  await expect(page.locator("[data-node]").last()).toHaveAttribute("data-carry");
  await expect(target).toBeInViewport();
  await expect(target).toContainText("nodeSelector not met");
  const name = await target.getAttribute("data-node");
  await target.click();
  await offers(page);
  await lab.change(() => lab.button("Apply").click());
  await expect(lab.node(name).locator("[data-pod]")).toHaveCount(1);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 780 } });

  test("a finger that rests on a pod lifts it", async ({ lab, page }) => {
    await lab.open();
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", await centre(lab.pending));
    await expect(carry(page)).toBeVisible();
    await touch("touchMove", await centre(lab.zone("us-east-1b")));
    await touch("touchMove", await centre(lab.node("node-b")));
    await expect(carry(page)).toContainText("node-b");
    await touch("touchEnd");
    await expect(await offers(page)).toContainText("on node-b");
  });
});

test("a read-only view has no forms, and its pods stay put", async ({ lab, page }) => {
  await lab.open(`${linkTo("{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}]}}")}&readonly=true`);
  await expect(lab.inspector.getByRole("listitem").filter({ hasText: "Pod" }).last()).toBeVisible();
  await expect(lab.button("Edit a")).toBeHidden();
  await expect(lab.button("Add to the cluster")).toBeHidden();
  await lab.pod("default/a").press("ArrowRight");
  await carryTo(page, lab.pod("default/a"), lab.zone("us-east-1b"));
  await expect(carry(page)).toHaveCount(0);
});

for (const colorScheme of ["light", "dark"]) {
  test.describe(colorScheme, () => {
    test.use({ colorScheme, contextOptions: { reducedMotion: "reduce" } });

    test("axe finds nothing in a form, a carried pod, its offers or the invitation", async ({ lab, page }) => {
      await lab.open();
      await lab.button("Edit db").click();
      await input(lab, "requests.cpu").fill("x");
      await page.keyboard.press("Enter");
      await expect(input(lab, "requests.cpu")).toHaveAttribute("aria-invalid", "true");
      await lab.pending.press("ArrowRight");
      await expect(lab.node("node-c")).toContainText("not enough CPU");
      await expectAccessible(page);
      await page.keyboard.press("Enter");
      await offers(page);
      await expectAccessible(page, "dialog");
      await lab.button("Cancel").click();
      await lab.paste("# Nothing yet\n");
      await page.locator(".invitation").getByRole("button", { name: "StatefulSet" }).click();
      await expect(input(lab, "name")).toHaveValue("db");
      await expectAccessible(page);
    });
  });
}
