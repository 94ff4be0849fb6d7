// The board as a standalone SVG, for post-mortems and slides.
import { format } from "../host";
import { groupBy, say, type Board, type Pod, type SpreadRule } from "./board";
import { atMost, badge, countedPods, flow, podChip, tie, type Chip } from "./chips";
import { Pen, type Box, type Ink, type Theme } from "./pen";
import { diskChips, drawZone, type Look } from "./zones";

const MARGIN = 24;
const GAP = 12;
const LEAST_WIDTH = 900;
const LEAST_COLUMN = 250;
const MOST_COLUMNS = 6;
/** A taller column of cards no longer fits a slide. */
const MOST_CARDS_IN_ZONE = 6;
const MOST_ROWS = 6;
const ROW = 28;

export interface Picture {
  board: Board;
  title: string;
  /** Which moment it is. */
  caption: string;
  theme: Theme;
  hue: (colour: number) => string;
}

class Sheet {
  readonly pen: Pen;
  readonly width: number;
  readonly #columns: number;
  /** Where the next part goes. */
  y = MARGIN;

  constructor({ board, theme, hue }: Picture) {
    this.pen = new Pen(theme, hue);
    this.#columns = Math.min(Math.max(board.zones.length, 1), MOST_COLUMNS);
    this.width = Math.max(LEAST_WIDTH, this.#columns * (LEAST_COLUMN + GAP) - GAP);
  }

  /** The whole width, from `down` below the next part's top. */
  line(down = 0, indent = 0): Box {
    return { x: MARGIN + indent, y: this.y + down, width: this.width - 2 * indent };
  }

  column(index: number): Box {
    const width = (this.width + GAP) / this.#columns - GAP;
    return { x: MARGIN + index * (width + GAP), y: this.y, width };
  }

  /** A box around what `draw` draws. */
  panel(fill: Ink, draw: () => void): void {
    const top = this.y;
    const setHeight = this.pen.rect(this.line(), 0, { fill, line: "line", radius: 9 });
    this.y += 6;
    draw();
    setHeight(this.y + 4 - top);
    this.y += 4 + GAP;
  }

  /** Draws the first few rows, and counts the others. */
  rows<T>(items: T[], draw: (item: T) => void): void {
    items.slice(0, MOST_ROWS).forEach(draw);
    if (items.length <= MOST_ROWS) return;
    this.pen.text(this.line(10, GAP), format("picture-more", { count: items.length - MOST_ROWS }), { ink: "muted" });
    this.y += 22;
  }

  /** A name, what it is, and at the right a badge. */
  row(name: string, about: string, value: Chip, ink: Ink = "text"): void {
    const [line, room] = [this.line(13, GAP), this.pen.measure(value.label, { size: 11.5 }) + 14];
    const taken = this.pen.text({ ...line, width: line.width / 3 }, name, { size: 12.5, bold: true, ink }) + 8;
    this.pen.text({ ...line, x: line.x + taken, width: line.width - taken - room - 8 }, about, { ink: "muted" });
    flow(this.pen, { x: line.x + line.width - room, y: this.y + 2, width: room }, [value]);
    this.y += ROW;
  }
}

function drawSpread(sheet: Sheet, board: Board, rule: SpreadRule): void {
  const isExceeded = rule.skew > rule.max_skew;
  const mode = rule.hard ? "DoNotSchedule" : "ScheduleAnyway";
  const about = `${format("board-spread-by", { key: rule.topology_key.replace(/^.*\//, "") })} · ${mode}`;
  const skew = badge(`skew ${rule.skew} ${isExceeded ? ">" : "≤"} ${rule.max_skew}`, isExceeded ? "warn" : undefined);
  sheet.row(rule.id.workload.name, about, skew, ["tint-text", rule.colour]);
  if (!rule.by_zone || board.zones.length > MOST_COLUMNS) return;
  const counts = new Map(rule.counts);
  board.zones.forEach((zone, index) => {
    const [pods, column] = [counts.get(zone.name), { ...sheet.column(index), y: sheet.y + 6 }];
    if (pods === undefined) return void sheet.pen.text(column, format("board-uncounted"), { size: 11.5, ink: "muted", anchor: "middle" });
    const pips = pods <= 10 ? pods : 0;
    const left = column.x + (column.width - pips * 13) / 2;
    sheet.pen.text({ ...column, x: left - 40, width: 80 }, String(pods), { bold: true, anchor: "middle" });
    for (let pip = 0; pip < pips; pip++) {
      sheet.pen.rect({ x: left + 12 + pip * 13, y: column.y - 5, width: 10 }, 10, { fill: ["tint", rule.colour], radius: 3 });
    }
  });
  sheet.y += 18;
}

function drawRules(sheet: Sheet, board: Board): void {
  const { classes, missing_classes: missing, groups, rules } = board;
  if (classes.length + missing.length + groups.length + rules.length === 0) return;
  sheet.panel("surface", () => {
    sheet.rows(classes, ({ name, waits }) => sheet.row(name, "StorageClass", badge(waits ? "WaitForFirstConsumer" : "Immediate")));
    sheet.rows(missing, (name) => sheet.row(name, "StorageClass", badge(format("picture-missing-class"), "warn")));
    sheet.rows(groups, ({ name, instance_type: type, zones, min, desired, max }) => {
      const about = [format("picture-group"), type, zones.join(", ")].filter(Boolean).join(" · ");
      sheet.row(name, about, badge(format("picture-group-sizes", { min, desired, max })));
    });
    // Those that are broken first, should there be too many to show.
    const byExcess = [...rules].sort((a, b) => Number(b.skew > b.max_skew) - Number(a.skew > a.max_skew));
    sheet.rows(byExcess, (rule) => drawSpread(sheet, board, rule));
  });
}

function drawZones(sheet: Sheet, board: Board, look: Look): void {
  const zones = board.zones.slice(0, MOST_ROWS * MOST_COLUMNS);
  for (let first = 0; first < zones.length; first += MOST_COLUMNS) {
    const row = zones.slice(first, first + MOST_COLUMNS);
    const setHeights = row.map((_, index) => sheet.pen.rect(sheet.column(index), 0, { fill: "sunken", line: "line", radius: 10 }));
    const bottom = Math.max(...row.map((zone, index) => drawZone(sheet.pen, sheet.column(index), zone, look)));
    setHeights.forEach((setHeight) => setHeight(bottom - sheet.y));
    sheet.y = bottom + GAP;
  }
  if (zones.length === board.zones.length) return;
  sheet.y = flow(sheet.pen, sheet.line(), [badge(format("picture-more-zones", { count: board.zones.length - zones.length }))]).y + GAP;
}

function drawTray(sheet: Sheet, board: Board, podPlaced: (pod: Pod, box: Box) => void): void {
  const HEADING = 112;
  const isClear = board.pending.length + board.refused.length === 0;
  const area = (): Box => ({ x: MARGIN + HEADING, y: sheet.y + 2, width: sheet.width - HEADING - GAP });
  /** Chips, and after them what is the matter. */
  const explained = (chips: Chip[], why: string): void => {
    const end = flow(sheet.pen, { ...area(), width: area().width / 2 }, chips);
    sheet.pen.text({ x: end.x + 6, y: end.y - 15, width: area().x + area().width - end.x - 6 }, why, { ink: "warn" });
    sheet.y = end.y - 2;
  };
  sheet.panel(isClear ? "surface" : "warn-wash", () => {
    sheet.pen.text({ ...sheet.line(13, GAP), width: HEADING - GAP }, `Pending · ${board.pending.length}`, { size: 12.5, bold: true });
    if (isClear) {
      sheet.pen.text({ ...area(), y: sheet.y + 13 }, format("board-all-placed"), { ink: "muted" });
      sheet.y += 24;
    }
    // The smallest first, so that one odd pod is not lost behind a hundred replicas.
    const alike = groupBy(board.pending, (pod) => JSON.stringify(pod.reason)).sort((a, b) => a.length - b.length);
    sheet.rows(alike, (pods) => {
      const named = (pod: Pod): Chip => ({ ...podChip(pod), placed: (box) => podPlaced(pod, box) });
      explained(pods.length > 4 ? countedPods(pods, 4) : pods.map(named), pods[0].reason ? say(pods[0].reason) : "");
    });
    sheet.rows(board.refused, ({ workload, message }) => explained([badge(format("board-never-created", { workload: workload.name }), "bad")], message));
    sheet.y = flow(sheet.pen, area(), diskChips(board.loose_disks)).y - 2;
    sheet.y += 2;
  });
}

/** Each workload's colour and readiness, those that fall short first. */
function drawKey(sheet: Sheet, { workloads }: Board): void {
  const byNeed = [...workloads].sort((a, b) => Number(b.ready < b.desired) - Number(a.ready < a.desired));
  const chips = byNeed.map(({ id, colour, ready, desired }): Chip => {
    const note = format("picture-ready", { ready, desired });
    return { label: id.name, ink: ["tint-text", colour], fill: ["tint-wash", colour], note, noteInk: ready < desired ? "warn" : "muted" };
  });
  sheet.y = flow(sheet.pen, sheet.line(), atMost(chips, 12)).y;
}

export function drawPicture(picture: Picture): string {
  const { board, title, caption } = picture;
  const sheet = new Sheet(picture);
  const { pen } = sheet;
  const setHeight = pen.rect({ x: 0, y: 0, width: sheet.width + 2 * MARGIN }, 0, { fill: "canvas" });
  pen.text(sheet.line(10), title, { size: 19, bold: true });
  pen.text(sheet.line(34), caption, { size: 13, ink: "muted" });
  sheet.y += 56;

  const most = board.zones.reduce((most, zone) => Math.max(most, zone.nodes.length), 0);
  const diskOf = new Map<string | null, Box>();
  const tile = most <= MOST_CARDS_IN_ZONE ? undefined : most <= 100 ? 20 : most <= 400 ? 11 : 6;
  drawRules(sheet, board);
  drawZones(sheet, board, { tile, showsGroups: board.groups.length > 1, diskPlaced: (disk, box) => diskOf.set(disk.pod, box) });
  drawTray(sheet, board, ({ id }, box) => {
    const disk = diskOf.get(`${id.namespace}/${id.name}`);
    if (disk) tie(pen, disk, box);
  });
  drawKey(sheet, board);

  const credit = pen.text(sheet.line(12), format("picture-credit"), { size: 11, ink: "muted", anchor: "end" });
  if (tile) pen.text({ ...sheet.line(12), width: sheet.width - credit - GAP }, format("picture-tiles"), { size: 11, ink: "muted" });
  const height = Math.ceil(sheet.y + 12 + MARGIN);
  setHeight(height);
  return pen.finish(title, sheet.width + 2 * MARGIN, height);
}
