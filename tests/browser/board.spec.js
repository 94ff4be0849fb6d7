import { expect, fixture, linkTo, test } from "./playground.js";

test("the example has three zones, and one pod that its spread rule keeps Pending", async ({ lab, page }) => {
  await lab.open();
  await expect(page.locator("[data-zone] [data-node]")).toHaveCount(3);
  await expect(page.locator("[data-node] [data-pod]")).toHaveCount(8);
  await expect(page.locator("[data-pending]")).toHaveCount(1);
  await expect(lab.pending).toHaveAttribute("data-pod", /^default\/web-/);
  await expect(page.locator("[data-flip]")).toHaveText(["WaitForFirstConsumer", "DoNotSchedule"]);
});

test("a drag adds a step and strands the node's disk, and undo takes it back", async ({ lab, page }) => {
  await lab.open();
  const before = lab.linked();
  const database = await lab.podsOn("node-a", "db").getAttribute("data-pod");
  await lab.drag("node-a", "us-east-1b");
  await expect(lab.zone("us-east-1b").locator("[data-node]")).toHaveCount(2);
  await expect(page.locator(`[data-pending] [data-pod="${database}"]`)).toBeVisible();
  await expect(lab.zone("us-east-1a").locator("[data-disk]")).toContainText("Stranded");
  expect(lab.linked()).toContain("sim move-node node-a us-east-1b");

  await lab.change(() => lab.button("Undo").click());
  expect(lab.linked()).toBe(before);
  await expect(lab.podsOn("node-a", "db")).toHaveAttribute("data-pod", database);
  await lab.change(() => page.keyboard.press("ControlOrMeta+Shift+z"));
  await expect(lab.zone("us-east-1a").locator("[data-node]")).toHaveCount(0);
});

test("in the starting setup a drag edits the label, and the emptied zone stays to drag back to", async ({ lab, page }) => {
  await lab.open();
  const before = lab.linked();
  await lab.button("Starting setup").click();
  await lab.drag("node-a", "us-east-1b");
  expect(lab.linked()).toBe(before.replace("zone: us-east-1a", "zone: us-east-1b"));
  await expect(page.locator('[data-node] [data-pod^="default/db"]')).toHaveCount(3);
  await lab.drag("node-a", "us-east-1a");
  expect(lab.linked()).toBe(before);
});

test("the arrow keys move a node, and the focus goes with it", async ({ lab, page }) => {
  await lab.open();
  await lab.button("node-a").focus();
  await lab.change(() => page.keyboard.press("ArrowRight"));
  await expect(lab.button("node-a")).toBeFocused();
  await lab.change(() => page.keyboard.press("ArrowRight"));
  await expect(lab.zone("us-east-1c").locator('[data-node="node-a"]')).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true });

  test("a finger drags a node, and a tap on a pod opens the inspector", async ({ lab, page }) => {
    await lab.open();
    const [from, to] = [await lab.node("node-a").boundingBox(), await lab.zone("us-east-1c").boundingBox()];
    const browser = await page.context().newCDPSession(page);
    // The times make it a flick on any machine, after which a browser may swallow the next tap.
    let timestamp = Date.now() / 1000;
    const touch = (type, ...touchPoints) => browser.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: (timestamp += 0.008) });
    await touch("touchStart", { x: from.x + 40, y: from.y + 12 });
    await touch("touchMove", { x: from.x + 90, y: from.y + 30 });
    await touch("touchMove", { x: to.x + 40, y: to.y + 90 });
    await lab.change(() => touch("touchEnd"));
    expect(lab.linked()).toContain("sim move-node node-a us-east-1c");
    await lab.pending.first().tap();
    await expect(lab.inspector).toContainText("Why Pending?");
  });
});

test("the spread flip edits one word, and marks the pod that moved", async ({ lab, page }) => {
  await lab.open();
  const before = lab.linked();
  await lab.change(() => lab.flip("whenUnsatisfiable").click());
  expect(lab.linked()).toBe(before.replace("DoNotSchedule", "ScheduleAnyway"));
  await expect(lab.pending).toHaveCount(0);
  await expect(page.locator(".pod-moved")).toHaveCount(1);
});

test("the binding flip edits one word, and the pods follow their disks", async ({ lab }) => {
  await lab.open();
  const before = lab.linked();
  await expect(lab.podsOn("node-a", "db")).not.toHaveAttribute("data-pod", "default/db-2");
  await lab.change(() => lab.flip("volumeBindingMode").click());
  expect(lab.linked()).toBe(before.replace("WaitForFirstConsumer", "Immediate"));
  await expect(lab.podsOn("node-a", "db")).toHaveAttribute("data-pod", "default/db-2");
});

test("on the running cluster, flips and the stepper add commands", async ({ lab, page }) => {
  await lab.open();
  await lab.button("Running cluster").click();
  await lab.change(() => lab.flip("volumeBindingMode").click());
  await lab.change(() => lab.flip("whenUnsatisfiable").click());
  await lab.change(() => lab.button("More replicas of web").click());
  await expect(page.locator("[data-flip]")).toHaveText(["Immediate", "ScheduleAnyway"]);
  await expect(lab.transcript).toContainText(/replace --force -f gp3.yaml.*patch deployment web.*--replicas=7/s);
  expect(lab.linked()).toContain("whenUnsatisfiable: DoNotSchedule");
});

test("quick clicks on a stepper add up", async ({ lab }) => {
  await lab.open();
  await lab.button("More replicas of web").click({ clickCount: 3 });
  await expect.poll(lab.linked).toContain("replicas: 9");
  await expect(lab.pending).toHaveCount(4);
});

test("nodes and zones are added and removed", async ({ lab, page }) => {
  await lab.open();
  await lab.change(() => lab.button("Add a node to us-east-1c").click());
  await expect(lab.pending).toHaveCount(0);
  await lab.add("Zone");
  await lab.change(() => lab.button("Add zone").click());
  await expect(lab.zone("us-east-1d").locator("[data-node]")).toHaveCount(1);
  await lab.button("Starting setup").click();
  await lab.choose("zone us-east-1c", "Remove zone");
  await expect(page.locator("[data-zone] h2")).toHaveText(["us-east-1a", "us-east-1b", "us-east-1d"]);
});

test("a Pending pod says why, node by node and in the scheduler's words", async ({ lab }) => {
  await lab.open();
  await lab.pending.click();
  await expect(lab.inspector).toContainText(
    "0/3 nodes are available: 1 Insufficient cpu, 2 node(s) didn't match pod topology spread constraints.",
  );
  await expect(lab.inspector.locator(".rejections li", { hasText: "node-c" })).toContainText("asks for 0.75 CPU");
});

test("a placed pod shows each node's scores, and leads to its YAML", async ({ lab, page }) => {
  await lab.open();
  await lab.pod("default/db-0").click();
  await expect(lab.inspector).toContainText("Why here?");
  await expect(lab.inspector.getByRole("row", { name: "TaintToleration 300" })).toHaveCount(2);
  await lab.button("Show YAML").click();
  await expect(page.locator(".editor-marked").first()).toHaveText(/name: db/);
});

test("a pasted chart with no nodes gets the starter cluster, which the first change writes out", async ({ lab }) => {
  await lab.open();
  const chart = await fixture("shop.yaml");
  await lab.paste(chart);
  await expect(lab.inspector).toContainText(/starter cluster/);
  await expect(lab.pending).toHaveCount(1);
  await lab.change(() => lab.flip("whenUnsatisfiable").click());
  expect(await lab.downloaded()).toBe(chart.replace("minDomains", "# minDomains").replace("DoNotSchedule", "ScheduleAnyway"));
  await expect(lab.pending).toHaveCount(0);
  await lab.change(() => lab.flip("volumeBindingMode").click());
  expect(lab.linked()).toMatch(/kind: Node/);
  await expect(lab.flip("volumeBindingMode")).toHaveText("Immediate");
});

test("nodes with no zone have a column, and a missing StorageClass can be added", async ({ lab }) => {
  await lab.open();
  const text = lab.linked().replace("    topology.kubernetes.io/zone: us-east-1c\n", "").replace("Name: gp3", "Name: fast");
  await lab.change(() => lab.open(linkTo(text)));
  await expect(lab.zone("").locator("[data-node]")).toHaveAttribute("data-node", "node-c");
  await expect(lab.pending.filter({ hasText: "db-0" })).toBeVisible();
  await lab.change(() => lab.button("Add it").click());
  await expect(lab.pending.filter({ hasText: "db-0" })).toHaveCount(0);
});

test("a StorageClass that a step deleted is added by a step", async ({ lab }) => {
  await lab.open();
  await lab.change(() => lab.type("kubectl delete storageclass gp3"));
  await lab.change(() => lab.type("kubectl scale statefulset db --replicas=4"));
  await lab.change(() => lab.button("Add it").click());
  await expect(lab.transcript).toContainText("storageclass.storage.k8s.io/gp3 created");
  await expect(lab.button("Add it")).toBeHidden();
});

test("a card shows the labels that may bear on placement, and the memory that its pods were told to use", async ({ lab }) => {
  await lab.open();
  const labels = lab.node("node-a").locator(".node-label");
  await lab.change(() => lab.type("kubectl label node node-a disk=ssd example.com/tier=gold example.com/rack=7"));
  await expect(labels).toHaveText(["disk=ssd"]);
  const pod = { nodeSelector: { "example.com/tier": "gold" }, containers: [{ name: "app", image: "app", resources: { requests: { memory: "1Gi" }, limits: { memory: "8Gi" } } }] };
  const text = `${lab.linked()}---\n${JSON.stringify({ apiVersion: "v1", kind: "Pod", metadata: { name: "gold" }, spec: pod })}\n`;
  await lab.paste(text);
  await expect(labels).toHaveText(["tier=gold", "disk=ssd"]);

  await lab.change(() => lab.type("sim use-memory gold 4Gi"));
  await expect(lab.pod("default/gold")).toContainText("uses 4Gi");
  await expect(lab.node("node-a")).toContainText("In use: 50%");
  await lab.change(() => lab.type("sim use-memory gold 9Gi"));
  await lab.change(() => lab.type("sleep 1m"));
  await expect(lab.pod("default/gold")).toContainText("1 restart");
  await expect(lab.node("node-a")).not.toContainText("In use");
});
