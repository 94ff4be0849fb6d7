// A zone's column: a card for each node or, in a large cluster, a tile.
import { format } from "../host";
import { groupBy, say, type Disk, type Gauge, type Node, type Zone } from "./board";
import { atMost, badge, countedPods, diskChip, flow, podChip, type Chip } from "./chips";
import type { Box, Pen } from "./pen";

const INSET = 9;
const MOST_NAMED_PODS = 12;
const MOST_NAMED_DISKS = 6;
const NEARLY_FULL = 90;

export interface Look {
  /** The side of a node's tile. Absent where nodes get cards. */
  tile?: number;
  showsGroups: boolean;
  /** Hears where each disk that no node holds was drawn. */
  diskPlaced: (disk: Disk, box: Box) => void;
}

const inset = ({ x, width }: Box, y: number): Box => ({ x: x + INSET, y, width: width - 2 * INSET });
const isDown = (node: Node): boolean => node.down || !node.ready;

function drawGauge(pen: Pen, row: Box, label: string, gauge: Gauge): void {
  const [LABEL, FIGURES] = [40, 68];
  const isFull = gauge.requested_percent >= NEARLY_FULL;
  const bar = (percent: number): Box => ({ x: row.x + LABEL, y: row.y - 2.5, width: ((row.width - LABEL - FIGURES) * Math.min(percent, 100)) / 100 });
  const fill = isFull ? "warn-line" : "muted";
  pen.text({ ...row, width: LABEL }, label, { size: 10.5, ink: "muted" });
  pen.rect(bar(100), 5, { fill: "line-strong", radius: 2.5, opacity: 0.4 });
  if (gauge.limits_percent > 0) pen.rect(bar(gauge.limits_percent), 5, { fill, radius: 2.5, opacity: 0.3 });
  if (gauge.requested_percent > 0) pen.rect(bar(gauge.requested_percent), 5, { fill, radius: 2.5 });
  const figures = { ...row, x: row.x + row.width - FIGURES + 4, width: FIGURES - 4 };
  pen.text(figures, gauge.figures, { size: 10.5, ink: isFull ? "warn" : "muted", bold: isFull, anchor: "end" });
}

function marks(node: Node, look: Look): Chip[] {
  const limits = Math.max(node.cpu.limits_percent, node.memory.limits_percent);
  return [
    isDown(node) && badge(node.ready ? format("board-node-unnoticed") : "NotReady", "bad"),
    node.cordoned && badge(format("board-node-cordoned"), "warn"),
    limits > 100 && badge(format("board-overcommitted", { limits }), "warn"),
    look.showsGroups && node.group !== null && badge(node.group),
    node.standing !== null && badge(say(node.standing.label), node.standing.is_leaving ? "warn" : undefined),
    ...atMost(node.taints.map((taint) => badge(taint.replace(/^.*\//, ""))), 4),
    ...node.labels.map((label) => badge(label.replace(/^.*\/|=$/g, ""))),
  ].filter((chip) => chip !== false);
}

/** Returns the `y` below it and its disks. */
function drawCard(pen: Pen, box: Box, node: Node, look: Look): number {
  const line = isDown(node) ? "bad" : node.cordoned ? "warn-line" : "line-strong";
  const setHeight = pen.rect(box, 0, { fill: "raised", line, radius: 8 });
  // The domain is the same for every node, so it gives way first.
  const fits = pen.measure(node.name, { size: 12.5, bold: true }) <= box.width - 2 * INSET;
  pen.text(inset(box, box.y + 17), fits ? node.name : node.name.replace(/\..*/, ""), { size: 12.5, bold: true });
  let { y } = flow(pen, inset(box, box.y + 31), marks(node, look));
  for (const [label, gauge] of [["cpu", node.cpu], ["memory", node.memory], ["pods", node.slots]] as const) {
    drawGauge(pen, inset(box, y + 7), format(`board-gauge-${label}`), gauge);
    y += 15;
  }
  const pods = node.pods.length > MOST_NAMED_PODS ? countedPods(node.pods, 8) : node.pods.map(podChip);
  y = flow(pen, inset(box, y + 5), pods).y + 5;
  setHeight(y - box.y);
  if (node.disks.length === 0) return y + 8;
  pen.path(`M${(box.x + 14).toFixed(1)} ${y}v5`, { line: "line-strong" });
  return flow(pen, { ...box, y: y + 5 }, atMost(node.disks.map(diskChip), 3)).y + 4;
}

/** A tile fills from below with the fuller of CPU and memory. Crossed is down, and slashed is cordoned. */
function drawTile(pen: Pen, box: Box, node: Node): void {
  const percent = Math.min(Math.max(node.cpu.requested_percent, node.memory.requested_percent), 100);
  const [side, filled] = [box.width, (box.width * percent) / 100];
  const [radius, margin, stroke] = [side / 7, side / 4, side / 2];
  const slash = `M${(box.x + margin).toFixed(1)} ${box.y + side - margin}l${stroke} ${-stroke}`;
  const line = isDown(node) ? "bad" : node.cordoned ? "warn-line" : "line-strong";
  pen.rect(box, side, { fill: isDown(node) ? "bad-wash" : "raised", line, radius });
  if (isDown(node)) return pen.path(`${slash}m${-stroke} 0l${stroke} ${stroke}`, { line });
  const level = { fill: percent >= NEARLY_FULL ? "warn-line" : "muted", radius, opacity: 0.55 };
  if (percent > 0) pen.rect({ ...box, y: box.y + side - filled }, filled, level);
  if (node.cordoned) pen.path(slash, { line: "text" });
}

function drawTiles(pen: Pen, area: Box, nodes: Node[], side: number): number {
  const pitch = side + (side > 8 ? 4 : 2);
  const perRow = Math.floor((area.width - side) / pitch) + 1;
  nodes.forEach((node, at) => drawTile(pen, { x: area.x + (at % perRow) * pitch, y: area.y + Math.floor(at / perRow) * pitch, width: side }, node));
  const [down, cordoned] = [nodes.filter(isDown).length, nodes.filter((node) => node.cordoned).length];
  const chips = [
    down > 0 && badge(format("picture-nodes-down", { count: down }), "bad"),
    cordoned > 0 && badge(format("picture-nodes-cordoned", { count: cordoned }), "warn"),
    ...countedPods(nodes.flatMap((node) => node.pods), 12),
  ].filter((chip) => chip !== false);
  return flow(pen, { ...area, y: area.y + Math.ceil(nodes.length / perRow) * pitch + 7 }, chips).y + 4;
}

/** By name while they are few, and otherwise a chip for each state. */
export function diskChips(disks: Disk[], placed?: Look["diskPlaced"]): Chip[] {
  if (disks.length <= MOST_NAMED_DISKS) return disks.map((disk) => ({ ...diskChip(disk), placed: (box) => placed?.(disk, box) }));
  return groupBy(disks, (disk) => disk.state).map((alike) =>
    diskChip({ ...alike[0], label: format("picture-disks", { count: alike.length }), size: "", colour: null }),
  );
}

/** Draws all but the column's background, and returns the `y` below. */
export function drawZone(pen: Pen, box: Box, zone: Zone, look: Look): number {
  const pods = zone.nodes.reduce((sum, node) => sum + node.pods.length, 0);
  const heading = inset(box, box.y + 19);
  const taken = pen.text(heading, format("picture-counts", { nodes: zone.nodes.length, pods }), { size: 11, ink: "muted", anchor: "end" });
  pen.text({ ...heading, width: heading.width - taken - 8 }, zone.name || format("board-no-zone"), { size: 13, bold: true });
  let y = box.y + 36;
  if (zone.nodes.length === 0) {
    pen.rect(inset(box, y), 48, { line: "line-strong", dashed: true, radius: 8 });
    pen.text(inset(box, y + 24), format("board-no-nodes"), { ink: "muted", anchor: "middle" });
    y += 56;
  } else if (look.tile) y = drawTiles(pen, inset(box, y), zone.nodes, look.tile);
  else for (const node of zone.nodes) y = drawCard(pen, inset(box, y), node, look);
  return flow(pen, inset(box, y), diskChips(zone.disks, look.diskPlaced)).y + 4;
}
