// Explanations, findings, fixes, the outage matrix, the odds and the comparison.
import { expect, expectAccessible, linkTo, test } from "./playground.js";

const store = `apiVersion: skewlab/v1
kind: Scenario
metadata: {name: upgrade}
spec:
  steps:
  - kubectl drain node-a node-b
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: store}
spec:
  selector: {matchLabels: {app: store}}
  template:
    metadata: {labels: {app: store}}
    spec:
      containers:
      - {name: main, image: store, resources: {requests: {cpu: 1, memory: 1Gi}}}
  volumeClaimTemplates:
  - metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
`;

const web = (spec, more = "") => `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - {name: main, image: web, resources: {requests: {cpu: 1, memory: 1Gi}}}
      ${spec}
${more}`;

const mistyped = web(`topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: DoNotSchedule
        labelSelector: {matchLabels: {app: wbe}}`);

test("from a Pending pod to its cause and its fix, and on to a red cell of the matrix", async ({ lab, page }) => {
  await lab.open();
  await lab.pending.click();
  await expect(lab.inspector).toContainText("allows only zone us-east-1c, where it cannot run: not enough CPU (node-c).");
  await expect(lab.inspector.locator(".triage-topic b")).toHaveText(["Events", "Resources", "Affinity and spread", "Taints", "Claims", "Quota"]);
  await expect(lab.inspector.getByRole("row", { name: "node-c fails passes passes passes passes" })).toBeVisible();
  await expect(lab.inspector.getByRole("row", { name: "us-east-1a 2 2 + 1 − 1 = 2 fails" })).toBeVisible();
  await expect(lab.node("node-c")).toHaveAttribute("data-fit", "crowded");
  await expect(lab.inspector.locator(".fix").first().getByRole("button", { name: /^Apply/ })).toBeInViewport();
  await lab.inspector.locator(".rejections li", { hasText: "node-a" }).getByRole("button", { name: /^line/ }).click();
  await expect(page.locator(".editor-marked").first()).toHaveText(/maxSkew: 1/);

  const fix = lab.inspector.locator(".fix", { hasText: "ScheduleAnyway" });
  await expect(fix.locator(".diff-added").first()).toContainText("whenUnsatisfiable: ScheduleAnyway");
  await lab.change(() => fix.getByRole("button", { name: /^Apply/ }).dblclick());
  await expect(page.locator(".toast")).not.toHaveClass(/toast-refused/);
  await expect(lab.pending).toHaveCount(0);

  const matrix = await lab.answer("Outages");
  const short = matrix.getByRole("button", { name: "2/3 never Drain node-a, db:" });
  await expect(short).toHaveClass(/tone-warning/);
  await lab.change(() => short.click());
  await expect(lab.transcript).toContainText("kubectl drain node-a");
  await expect(page.locator('[data-pending] [data-pod^="default/db-"]')).toHaveCount(1);
  await lab.change(() => lab.button("Back to the outages").click());
  await expect(short).toBeVisible();
  expect(lab.linked()).not.toContain("drain");
});

test("the way back from an outage takes its steps out and leaves what was typed, by the button or the tab", async ({ lab, page }) => {
  await lab.open();
  const cell = (await lab.answer("Outages")).getByRole("button", { name: "Lose zone us-east-1a, web:" });
  await lab.change(() => cell.click());
  await page.getByRole("textbox", { name: "Scenario YAML" }).focus();
  await page.keyboard.press("ControlOrMeta+End");
  await lab.change(() => page.keyboard.type(": broken"));
  await lab.change(() => lab.button("Back to the outages").click());
  expect(await lab.downloaded()).toMatch(/^(?!.*fail-zone).*: broken$/s);

  await page.getByRole("textbox", { name: "Scenario YAML" }).focus();
  await page.keyboard.press("ControlOrMeta+End");
  for (const key of Array(": broken".length).fill("Backspace")) await page.keyboard.press(key);
  await lab.answer("Outages");
  await lab.change(() => cell.click());
  await lab.change(() => lab.type("kubectl cordon node-b"));
  await lab.change(() => lab.answer("Outages"));
  await expect(page.getByText("The outage's steps are removed.")).toBeVisible();
  expect(lab.linked()).toMatch(/^(?!.*fail-zone).*cordon node-b/s);
});

test("an outage that is not survived has fixes, and the matrix can be asked without new nodes", async ({ lab }) => {
  const group = `{apiVersion: skewlab/v1, kind: NodeGroup, metadata: {name: general},
    spec: {instanceType: m5.large, minSize: 3, maxSize: 3, zones: [us-east-1a, us-east-1b, us-east-1c]}}`;
  await lab.open(linkTo(`${web("")}\n---\n${group}\n`));
  const matrix = await lab.answer("Outages");
  const cell = matrix.getByRole("button", { name: "Lose zone us-east-1a, web:" });
  await expect(cell).toContainText("+nodes");
  await matrix.getByRole("checkbox", { name: "No new nodes" }).check();
  await expect(cell).toContainText("never");
  const setback = matrix.locator(".matrix-setbacks li").filter({ hasText: "Lose zone" });
  await setback.getByRole("button", { name: "Find fixes" }).click();
  await expect(setback.locator(".fix").first()).toBeVisible();
});

test("long names stay whole, the matrix keeps its header in view, and its times are in the reader's language", async ({ lab, page }) => {
  const names = ["api", "worker", "scheduler", "frontend", "exporter"].map((part) => `my-release-myapp-backend-${part}`);
  await lab.open(linkTo(names.map((name) => web("").replaceAll("web", name).replace("cpu: 1,", "cpu: 100m,")).join("---\n")));
  const matrix = await lab.answer("Outages");
  const isCut = (name) => name.scrollWidth > name.clientWidth;
  for (const name of await page.locator(".matrix thead th, .workloads b").all()) expect(await name.evaluate(isCut)).toBe(false);
  await matrix.getByRole("button", { name: /Install from scratch/ }).first().scrollIntoViewIfNeeded();
  await expect(matrix.getByRole("columnheader", { name: names[0] })).toBeInViewport({ ratio: 0.9 });
  await expect(matrix.locator(".matrix-key")).toContainText("No ready pod to lose");

  await page.goto(`${page.url()}&lang=zh-Hant`);
  await page.reload();
  await page.locator(".stage-tabs button").nth(2).click();
  await expect(page.locator(".matrix td").first()).toContainText(/\d 分鐘 \d+ 秒/);
});

test("the matrix is walked with the arrow keys, and a placed pod shows where else it could go", async ({ lab, page }) => {
  await lab.open();
  const matrix = await lab.answer("Outages");
  await matrix.getByRole("button", { name: "Lose zone us-east-1a, web:" }).focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowDown");
  await expect(matrix.getByRole("button", { name: "Lose zone us-east-1b, db:" })).toBeFocused();
  await lab.change(() => page.keyboard.press("Enter"));
  await expect(lab.button("Back to the outages")).toBeFocused();
  await lab.podsOn("node-a", "db").click();
  await expect(lab.node("node-a")).toContainText("Could go here");
  await expect(lab.node("node-c")).toContainText("Ruled out");
});

test("another pod's answer starts at its top", async ({ lab }) => {
  await lab.open();
  await lab.pending.click();
  await lab.inspector.getByText("The object in the cluster").click();
  await expect(lab.inspector.getByText("Why Pending?")).not.toBeInViewport();
  await lab.pod("default/db-0").click();
  await expect(lab.inspector.getByText("Why here?")).toBeInViewport();
});

test("a finding is marked in the editor, leads to its line, and goes with its fix", async ({ lab, page }) => {
  await lab.open(linkTo(mistyped));
  const finding = (await lab.answer("Findings")).getByRole("listitem").filter({ hasText: "wbe" });
  await expect(page.locator(".cm-lintRange-warning").first()).toBeVisible();
  await finding.getByRole("button", { name: /^line/ }).click();
  await expect(page.locator(".editor-marked").first()).toContainText("wbe");
  await finding.getByRole("button", { name: "Find fixes" }).click();
  await lab.change(() => finding.getByRole("button", { name: /^Apply/ }).first().click());
  await expect(finding).toHaveCount(0);
  expect(lab.linked()).not.toContain("wbe");
});

test("pods that a quota refuses are explained from the tray", async ({ lab, page }) => {
  await lab.open(linkTo(web("", "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {requests.cpu: 2}}}")));
  await page.locator("[data-pending]").getByRole("button", { name: /never created/ }).click();
  await expect(lab.inspector).toContainText("quota team limits requests.cpu to 2, 2 is in use, and one more needs 1.");
});

test("the odds are called the model's, and an outcome opens a run that ends so", async ({ lab }) => {
  await lab.open(linkTo(store));
  let odds = await lab.answer("Odds");
  await expect(odds).toContainText("the model's odds");
  await expect(odds).toContainText(/About \d runs in \d leave store-0 Pending\./);
  await odds.getByRole("button", { name: "all ready" }).click();
  await expect(lab.podsOn("node-c", "store")).toBeVisible();
  odds = await lab.answer("Odds");
  await lab.change(() => odds.getByRole("button", { name: /leave store-0 Pending/ }).click());
  await expect(lab.pending).toHaveCount(1);
});

test("a pinned scenario stands beside the changed one", async ({ lab }) => {
  await lab.open();
  const panel = await lab.answer("Compare");
  await lab.button("Pin this").click();
  await expect(panel).toContainText("Nothing differs yet.");
  await lab.change(() => lab.button("Fewer replicas of web").click());
  await expect(panel.getByRole("row", { name: "Pending pods −1 1 0" })).toBeVisible();
  await lab.change(() => lab.type("kubectl drain node-c"));
  await expect(panel.getByRole("rowheader", { name: "db node-c −1" })).toBeVisible();
  await expect(panel.getByRole("row", { name: /^us-east-1c/ }).getByRole("cell").last()).toContainText("0 pods, 1 node");
  await lab.change(() => lab.button("Restore its text").click());
  await expect(panel).toContainText("Nothing differs yet.");
});

for (const [colorScheme, width] of [["light", 1280], ["dark", 390]]) {
  test(`axe finds nothing in the answers, ${colorScheme} and ${width} wide`, async ({ lab, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 780 });
    await lab.open();
    await lab.answer("Compare");
    await lab.button("Pin this").click();
    await expect(page.getByRole("row", { name: /^Pending pods/ })).toBeVisible();
    for (const tab of ["Compare", "Findings", "Outages", "Odds"]) {
      const panel = await lab.answer(tab);
      await expectAccessible(page);
      expect(await panel.evaluate((panel) => panel.scrollWidth - panel.clientWidth)).toBe(0);
    }
    await lab.button("Placement").click();
    await lab.pending.click();
    await expect(lab.inspector.locator('.fixes[data-job="done"]')).toBeVisible();
    await expectAccessible(page);
  });
}
