// Large clusters: the folded board, its search and filters, and progress.
import { dump, manifests, nodeName } from "./clusters.js";
import { expect, expectAccessible, linkTo, test } from "./playground.js";

const NODES = 120;
const PODS = 190;
const HUGE = `---
apiVersion: apps/v1
kind: Deployment
metadata: {name: huge, namespace: lab}
spec:
  replicas: 10
  selector: {matchLabels: {app: huge}}
  template:
    metadata: {labels: {app: huge}}
    spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 99}}}]}
`;
const LARGE = linkTo(manifests(NODES, PODS) + HUGE);

const filters = (page) => page.getByRole("search", { name: "Search and filters" });
const totals = (page) => filters(page).getByRole("status");

test("an ordinary cluster has every node and pod on the page", async ({ lab, page }) => {
  await lab.open(linkTo(manifests(60, 300)));
  await expect(page.locator("[data-zone] [data-node]")).toHaveCount(60);
  await expect(page.locator("[data-node] [data-pod]")).toHaveCount(300);
  await expect(filters(page)).toBeHidden();
});

test("a large one draws the nodes in sight, with counts for their pods", async ({ lab, page }) => {
  await lab.open(LARGE);
  await expect(totals(page)).toHaveText("200 pods, 120 nodes");
  await expect(lab.node(nodeName(0))).toBeAttached();
  await expect(lab.node(nodeName(NODES - 1))).toHaveCount(0);
  await expect(page.locator("[data-node] [data-pod]")).toHaveCount(0);
  await expect(lab.pending).toHaveCount(4);
  await expect(page.locator("[data-pending]")).toContainText("huge +6");
  await expectAccessible(page, ".pane-board");

  await page.locator(".board-scroll").evaluate((board) => board.scrollTo(0, board.scrollHeight));
  await expect(lab.node(nodeName(NODES - 1))).toBeInViewport();
  await expect(lab.node(nodeName(0))).toHaveCount(0);

  const summary = lab.node(nodeName(NODES - 1)).locator("[aria-expanded]");
  const count = Number.parseInt(await summary.textContent());
  expect(count).toBeGreaterThan(0);
  await summary.click();
  await expect(lab.node(nodeName(NODES - 1)).locator("[data-pod]")).toHaveCount(count);
  await summary.click();
  await expect(page.locator("[data-node] [data-pod]")).toHaveCount(0);

  await lab.zone("us-east-1b").locator(".map").click({ position: { x: 2, y: 2 } });
  await expect(lab.node(nodeName(1))).toBeInViewport();
});

test("the filters and the search reach folded pods", async ({ lab, page }) => {
  await lab.open(LARGE);
  await filters(page).getByLabel("Namespace").selectOption("platform");
  await expect(totals(page)).toContainText("5 of 200 pods");
  await filters(page).getByLabel("Workload").selectOption("cache-0 · Deployment");
  const pods = page.locator("[data-node] [data-pod^='platform/cache-0-']");
  await expect(pods).toHaveCount(5);
  const name = await pods.last().getAttribute("data-pod");

  await lab.button("Show all").click();
  await page.getByRole("searchbox").fill(name.split("/")[1]);
  await expect(totals(page)).toHaveText("1 of 200 pods, 1 of 120 nodes");
  await lab.pod(name).click();
  await expect(lab.inspector).toContainText(name.split("/")[1]);

  await page.getByRole("searchbox").press("Escape");
  await page.getByRole("button", { name: "huge +6" }).click();
  await expect(lab.pending).toHaveCount(10);
});

test("a drag in a large dump names the pods that moved, and undo takes it back", async ({ lab, page }) => {
  await lab.open(linkTo(dump(NODES, PODS)));
  const tile = lab.zone("us-east-1a").locator("[data-node]").filter({ has: page.getByRole("button", { name: /^[1-9]\d* pod/ }) }).first();
  const [node, count] = [await tile.getAttribute("data-node"), Number.parseInt(await tile.locator("[aria-expanded]").textContent())];
  await lab.node(node).locator("header").hover();
  const [from, to] = [await lab.node(node).boundingBox(), await lab.zone("us-east-1c").boundingBox()];
  await page.mouse.down();
  await page.mouse.move(to.x + to.width / 2, from.y + 10, { steps: 5 });
  await page.mouse.up();
  await expect(lab.transcript).toContainText(`sim move-node ${node} us-east-1c`);
  await expect(lab.zone("us-east-1c").locator(`[data-node="${node}"]`)).toBeInViewport();
  await filters(page).getByRole("button", { name: `${count} just moved` }).click();
  await expect(page.locator("[data-node] .pod-moved")).toHaveCount(count);

  await lab.button("Show all").click();
  await lab.button("Undo").click();
  await expect(lab.zone("us-east-1a").locator(`[data-node="${node}"]`)).toBeAttached();
});

test("the keys reach nodes that are out of sight, and move them", async ({ lab, page }) => {
  await lab.open(LARGE);
  await lab.button(nodeName(0)).focus();
  await page.keyboard.press("End");
  await expect(lab.button(nodeName(NODES - 3))).toBeFocused();
  await page.keyboard.press("ArrowUp");
  await expect(lab.button(nodeName(NODES - 6))).toBeFocused();
  await lab.change(() => page.keyboard.press("ArrowRight"));
  await expect(lab.zone("us-east-1b").getByRole("button", { name: nodeName(NODES - 6), exact: true })).toBeFocused();
  await expect(lab.node(nodeName(NODES - 6))).toBeInViewport();
});

test("a long run shows its progress, and can be cancelled and run again", async ({ lab, page }) => {
  await lab.open();
  // This worker's clock races, so it reports at every chance, and its next reply never comes.
  await (await lab.idleWorker()).evaluate(() => {
    let now = Date.now();
    const post = postMessage;
    Date.now = () => (now += 1000);
    self.postMessage = (message, ...rest) => message instanceof Uint8Array && post(message, ...rest);
  });
  const text = manifests(NODES, PODS);
  await lab.startPasting(text);
  await expect(page.getByRole("progressbar", { name: "Progress" })).toHaveAttribute("value", /^[1-9]/);
  await expect(page.getByText(/^(Creating objects|Scheduling pods)$/)).toBeVisible();

  await lab.button("Cancel").click();
  await expect(page.getByText("Cancelled. Your text is kept.")).toBeVisible();
  await lab.settled();
  await expect(page.locator("[data-node]")).toHaveCount(3);
  await lab.button("Run again").click();
  await expect(totals(page)).toHaveText("190 pods, 120 nodes");
  expect(await lab.downloaded()).toBe(text);
});

test("a long text gets its link after its board", async ({ lab, page }) => {
  await lab.open();
  const text = `${lab.linked().replace("replicas: 6", "replicas: 7")}${"# Nothing but a remark, over and over.\n".repeat(8000)}`;
  await page.locator("input[type=file]").setInputFiles({ name: "long.yaml", mimeType: "text/yaml", buffer: Buffer.from(text) });
  await expect.poll(() => page.url().includes("#v1.") && lab.linked().includes("replicas: 7")).toBe(true);
});
