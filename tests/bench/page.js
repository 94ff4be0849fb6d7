// Measures a built site in Chromium, and prints the figures as a Markdown table.
//
//   node tests/bench/page.js DIST [--only first|slow|lesson|chart|cluster|dump] [--rounds N] [--dump-nodes N]
//
// A time runs from the input event's own timestamp to the end of the first frame whose board shows the result.
import { mkdtemp, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";

import { chromium } from "@playwright/test";

import { ZONES, chart, manifests, nodeName, realisticDump } from "../browser/clusters.js";
import { serveOverLine } from "../browser/line.js";
import { linkTo } from "../browser/playground.js";
import { serveSite } from "../browser/site.js";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string" }, rounds: { type: "string", default: "11" }, "dump-nodes": { type: "string", default: "400" } },
});
const ROUNDS = Number(options.rounds);
const PODS_ON_A_NODE = 30;
const PODS_ON_A_DUMPED_NODE = 25;
const SLOW_LINE = 4_000_000;
const PATIENCE = 600_000;
/** In milliseconds: the time that a person leaves between two changes. */
const BREATH = 700;

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];
const millis = (value) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
const row = (measure, figure) => console.log(`| ${measure} | ${figure} |`);
const medianRow = (measure, times) => row(measure, `${millis(quantile(times, 0.5))} (median of ${times.length}; slowest ${millis(quantile(times, 1))})`);
const framesRow = (measure, gaps) =>
  row(measure, `${millis(quantile(gaps, 0.5))} a frame (median of ${gaps.length}; 95% within ${millis(quantile(gaps, 0.95))})`);

const card = (node, zone) => `${zone ? `[data-zone="${zone}"] ` : ""}[data-node="${node}"]`;

async function repeat(rounds, measure) {
  const figures = [];
  for (let round = 0; round < rounds; round++) figures.push(await measure(round));
  return figures;
}

async function settle(page) {
  await page.locator('[aria-busy="false"]').waitFor({ state: "attached" });
  await page.waitForTimeout(BREATH);
}

/** From the `event` that `act` causes until a change to the number or the first text of `selector`'s elements is painted. */
async function timeToPaint(page, event, selector, act) {
  const watch = await page.evaluateHandle(
    ([event, selector]) => {
      const state = () => `${document.querySelectorAll(selector).length} ${document.querySelector(selector)?.textContent}`;
      const before = state();
      let began;
      addEventListener(event, ({ timeStamp }) => (began = timeStamp), { capture: true, once: true });
      const time = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          if (began === undefined || state() === before) return;
          observer.disconnect();
          // The first task after the frame, ahead of what the page has put off until then.
          requestAnimationFrame(() => window.scheduler.postTask(() => resolve(performance.now() - began), { priority: "user-blocking" }));
        });
        observer.observe(document.body, { subtree: true, childList: true, characterData: true });
      });
      return { time };
    },
    [event, selector],
  );
  await act();
  const time = await watch.evaluate(({ time }) => time);
  await settle(page);
  return time;
}

/** The times between the frames that the page draws during `act`. */
async function frameGaps(page, act) {
  const watch = await page.evaluateHandle(() => {
    const watch = { times: [], isOver: false };
    const tick = (time) => watch.isOver || (watch.times.push(time), requestAnimationFrame(tick));
    requestAnimationFrame(tick);
    return watch;
  });
  await act();
  const times = await watch.evaluate((watch) => Object.assign(watch, { isOver: true }).times);
  return times.slice(1).map((time, index) => time - times[index]);
}

/** Picks a node up, and gives the way to carry it over a zone. */
async function pickUp(page, node) {
  await page.locator(`${card(node)} header`).hover();
  const { y } = await page.locator(`${card(node)} header`).boundingBox();
  await page.mouse.down();
  return async (zone, steps) => {
    const { x, width } = await page.locator(`[data-zone="${zone}"]`).boundingBox();
    await page.mouse.move(x + width / 2, y + 20, { steps });
  };
}

/** Takes one node round the zones. */
const drops = (page) =>
  repeat(ROUNDS, async (round) => {
    const zone = ZONES[(round + 1) % ZONES.length];
    await (await pickUp(page, nodeName(0)))(zone, 4);
    return timeToPaint(page, "pointerup", card(nodeName(0), zone), () => page.mouse.up());
  });

async function newPage() {
  // The service worker would download the rest of the site meanwhile.
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: "en", serviceWorkers: "block" });
  page.setDefaultTimeout(PATIENCE);
  return page;
}

async function open(page, text) {
  await page.goto(site.url + (text ? linkTo(text) : ""));
  await page.locator(".cm-content:visible").waitFor();
  await settle(page);
}

/** Runs in the page. Notes when each selector first matches in a painted frame, counting from the start of the navigation. */
function noteFirstPaints(selectors) {
  const painted = (selector) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        requestAnimationFrame(() => window.scheduler.postTask(() => resolve(performance.now()), { priority: "user-blocking" }));
      });
      observer.observe(document, { subtree: true, childList: true, attributes: true });
    });
  window.firstPaints = Promise.all(selectors.map(painted));
}

/** A newcomer clicks a pod as soon as there is one. The answer is the inspector's account of it. */
async function firstVisit(address) {
  const page = await newPage();
  await page.addInitScript(noteFirstPaints, ["[data-node] [data-pod]", ".pane-inspector .why"]);
  await page.goto(address, { waitUntil: "commit" });
  await page.locator("[data-node] [data-pod]").first().click();
  const times = await page.evaluate(() => window.firstPaints);
  await page.context().close();
  return times;
}

const benchmarks = {
  async first(page) {
    const urls = new Set();
    page.context().on("request", (request) => urls.add(request.url().split("#")[0]));
    await open(page);
    const size = async (url) => gzipSync(await (await fetch(url)).arrayBuffer(), { level: 9 }).length;
    const sizes = await Promise.all([...urls].filter((url) => url.startsWith(site.url)).map(size));
    row("All that the first view downloads, gzipped", `${Math.round(sizes.reduce((sum, each) => sum + each) / 1024)} KiB in ${sizes.length} files`);
  },

  async slow() {
    const line = await serveOverLine({ folder: positionals[0], bitsPerSecond: SLOW_LINE });
    for (const [screen, fragment] of [["The first screen", ""], ["A lesson", "#lesson=max-skew"]]) {
      // The server compresses each file at the first visit, which is not counted.
      const [, ...visits] = await repeat(Math.min(ROUNDS, 3) + 1, () => firstVisit(line.url + fragment));
      medianRow(`${screen} at 4 Mbit/s, to the first board`, visits.map(([board]) => board));
      medianRow("The same, to the first answer: why a pod is where it is", visits.map(([, answer]) => answer));
    }
    line.close();
  },

  async lesson(page) {
    await open(page, manifests(6, 9).trimEnd());
    await page.locator(".cm-content").focus();
    await page.keyboard.press("ControlOrMeta+End");
    const keystroke = async (round) => {
      await page.keyboard.press("Shift+ArrowLeft");
      return timeToPaint(page, "keydown", "[data-pod]", () => page.keyboard.press(round % 2 ? "9" : "8"));
    };
    medianRow("6 nodes and 9 pods, from a keystroke to the painted board", await repeat(ROUNDS, keystroke));
    const flip = '[data-flip="whenUnsatisfiable"]';
    medianRow("The same, from a flip", await repeat(ROUNDS, () => timeToPaint(page, "click", flip, () => page.click(flip))));
    medianRow("The same, from a drop", await drops(page));
  },

  async chart(page) {
    await open(page, chart(50));
    await page.getByRole("textbox", { name: "File", exact: true }).focus();
    await page.keyboard.press("End");
    const keystroke = async (round) => {
      await page.keyboard.press("Shift+ArrowLeft");
      return timeToPaint(page, "keydown", "[data-pod]", () => page.keyboard.press(round % 2 ? "1" : "2"));
    };
    medianRow("A chart of 50 templates, from a keystroke in its values to the painted board", await repeat(ROUNDS, keystroke));
  },

  async cluster(page) {
    await open(page, manifests(100, 100 * PODS_ON_A_NODE));
    medianRow("100 nodes and 3,000 pods, from a drop to the painted board", await drops(page));
  },

  async dump(page) {
    const nodes = Number(options["dump-nodes"]);
    const pods = nodes * PODS_ON_A_DUMPED_NODE;
    const size = `${nodes.toLocaleString("en")} nodes and ${pods.toLocaleString("en")} pods`;
    const folder = await mkdtemp(join(tmpdir(), "skewlab-"));
    try {
      for (const format of ["json", "yaml"]) {
        const file = join(folder, `cluster.${format}`);
        await writeFile(file, realisticDump(nodes, pods, format));
        const opening = async () => {
          await page.goto("about:blank");
          await open(page, "# Nothing yet.\n");
          return timeToPaint(page, "change", card(nodeName(0)), () => page.locator("input[type=file]").setInputFiles(file));
        };
        const weight = `${((await stat(file)).size / 1e6).toFixed(0)} MB of ${format.toUpperCase()}`;
        medianRow(`A dump of ${size} (${weight}), from choosing the file to the painted board`, await repeat(Math.min(ROUNDS, 3), opening));
      }
    } finally {
      await rm(folder, { recursive: true });
    }

    await page.locator(card(nodeName(0))).hover();
    const scroll = (by) => repeat(120, () => page.mouse.wheel(0, by));
    framesRow("The same, while scrolling", await frameGaps(page, () => scroll(120).then(() => scroll(-120))));
    const carry = await pickUp(page, nodeName(0));
    framesRow("The same, while dragging a node", await frameGaps(page, () => carry(ZONES[2], 120).then(() => carry(ZONES[0], 120))));
    await page.mouse.up();
    medianRow("The same, from a drop to the painted board", await drops(page));
  },
};

const site = await serveSite({ folder: positionals[0] });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
try {
  console.log(`| In Chromium ${browser.version()}, at 1440 by 900 | Measured |\n|---|---|`);
  for (const [, benchmark] of Object.entries(benchmarks).filter(([name]) => name === (options.only ?? name))) {
    const page = await newPage();
    await benchmark(page);
    await page.context().close();
  }
} finally {
  await browser.close();
  site.close();
}
