// Pods, disks and badges: labelled boxes that flow in rows.
import { format } from "../host";
import { groupBy, type Disk, type Pod } from "./board";
import type { Box, Ink, Paint, Pen, Type } from "./pen";

const HEIGHT = 22;
const GAP = 4;
const PADDING = 7;
const ICON = 15;
const LABEL: Type = { size: 11.5 };
const NOTE: Type = { size: 10.5 };
const CYLINDER = "c0-2 9-2 9 0v7c0 2-9 2-9 0zc0 2 9 2 9 0";

export interface Chip extends Paint {
  label: string;
  ink: Ink;
  struck?: boolean;
  /** What the colour says, in words. */
  note?: string;
  noteInk?: Ink;
  /** Makes it a disk, which takes a row to itself. */
  diskInk?: Ink;
  /** Hears where it was drawn. */
  placed?: (box: Box) => void;
}

export function badge(label: string, tone?: "warn" | "bad"): Chip {
  return { label, ink: tone ?? "muted", fill: tone ? `${tone}-wash` : "sunken" };
}

export function podChip({ label, colour, state, status }: Pod): Chip {
  const words = state === "Unready" && status === "Running" ? format("board-pod-unready") : status;
  const note = state === "Ready" || state === "Pending" ? undefined : words;
  const tinted: Chip = { label, note, ink: ["tint-text", colour], fill: ["tint-wash", colour], line: ["tint-line", colour] };
  if (state === "Terminating" || state === "Finished") return { label, note, ink: "muted", line: "muted", dashed: true, struck: true };
  return state === "Ready" ? tinted : { ...tinted, fill: "surface", line: ["tint", colour], dashed: true, noteInk: "warn" };
}

/** The first `most`, and a last one that counts the others. */
export function atMost(chips: Chip[], most: number): Chip[] {
  return chips.length <= most + 1 ? chips : [...chips.slice(0, most), badge(format("picture-more", { count: chips.length - most }))];
}

/** A chip for each workload and state, with its count: those that are not ready first, then the largest. */
export function countedPods(pods: Pod[], most: number): Chip[] {
  const groups = groupBy(pods, ({ workload, status, state }) => JSON.stringify([workload, status, state]));
  groups.sort((a, b) => Number(a[0].state === "Ready") - Number(b[0].state === "Ready") || b.length - a.length);
  const chips = groups.map(([pod, ...others]) => podChip(others.length ? { ...pod, label: `${pod.workload.name} × ${others.length + 1}` } : pod));
  const rest = groups.slice(most).reduce((sum, group) => sum + group.length, 0);
  return rest ? [...chips.slice(0, most), badge(format("picture-more-pods", { count: rest }))] : chips;
}

export function diskChip({ label, size, state, colour }: Disk): Chip {
  const tint = (token: string, idle: string): Ink => (colour === null ? idle : [token, colour]);
  const note = state === "InUse" ? size : format(`board-disk-${state.toLowerCase()}`);
  const chip: Chip = { label, note, radius: HEIGHT / 2, fill: "surface", ink: tint("tint-text", "muted"), diskInk: tint("tint", "muted") };
  if (state === "Orphaned") return { ...chip, fill: "bad-wash", line: "bad", ink: "text", noteInk: "bad", diskInk: "bad" };
  if (state === "Stranded" || state === "Waiting") return { ...chip, fill: "warn-wash", line: "warn-line", noteInk: "warn" };
  return { ...chip, line: tint("tint-line", "line-strong"), dashed: state === "Unbound" };
}

function drawChip(pen: Pen, box: Box, chip: Chip, noteWidth: number): void {
  const [icon, middle] = [chip.diskInk ? ICON : 0, box.y + HEIGHT / 2];
  const inside = { x: box.x + PADDING + icon, y: middle, width: box.width - 2 * PADDING - icon };
  const anchor = chip.note || chip.diskInk ? undefined : "middle";
  pen.rect(box, HEIGHT, { radius: 5, ...chip });
  if (chip.diskInk) pen.path(`M${(box.x + PADDING + 1).toFixed(1)} ${middle - 3.5}${CYLINDER}`, { line: chip.diskInk });
  pen.text({ ...inside, width: inside.width - noteWidth }, chip.label, { ...LABEL, ink: chip.ink, struck: chip.struck, anchor });
  if (chip.note) pen.text(inside, chip.note, { ...NOTE, ink: chip.noteInk ?? "muted", anchor: "end" });
  chip.placed?.(box);
}

/** Returns where the last chip ends, and the `y` at which something else can begin. */
export function flow(pen: Pen, area: Box, chips: Chip[]): { x: number; y: number } {
  let { x, y } = area;
  for (const chip of chips) {
    const noteWidth = chip.note ? pen.measure(chip.note, NOTE) + 6 : 0;
    const width = Math.min(chip.diskInk ? 360 : pen.measure(chip.label, LABEL) + noteWidth + 2 * PADDING, area.width);
    if (x + width > area.x + area.width + 0.5) [x, y] = [area.x, y + HEIGHT + GAP];
    drawChip(pen, { x, y, width }, chip, noteWidth);
    x += width + GAP;
  }
  return { x, y: chips.length > 0 ? y + HEIGHT + GAP : y };
}

/** Joins the bottom of a disk's chip to the top of its pod's. */
export function tie(pen: Pen, disk: Box, pod: Box): void {
  const [fromX, fromY, toX] = [Math.round(disk.x + 14), disk.y + HEIGHT, Math.round(pod.x + pod.width / 2)];
  const bend = Math.max(fromY, pod.y - 22);
  pen.path(`M${fromX} ${fromY}V${bend}C${fromX} ${pod.y - 4} ${toX} ${bend} ${toX} ${pod.y}`, { line: "warn-line", dashed: true });
}
