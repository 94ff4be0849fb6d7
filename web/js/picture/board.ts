// What the picture reads of `skewlab_view::Board`, as serde writes it.
import { format, formatList } from "../host";

export interface Phrase {
  id: string;
  args: [string, Arg][];
}

type Arg = { Text: string } | { Number: number } | { Phrase: Phrase } | { List: Arg[] };

function valueOf(arg: Arg): string | number {
  if ("Phrase" in arg) return say(arg.Phrase);
  if ("List" in arg) return formatList(arg.List.map((item) => String(valueOf(item))));
  return "Text" in arg ? arg.Text : arg.Number;
}

export function say({ id, args }: Phrase): string {
  return format(id, Object.fromEntries(args.map(([name, arg]) => [name, valueOf(arg)])));
}

export interface ObjectId {
  kind: string;
  namespace: string;
  name: string;
}

export interface Pod {
  id: ObjectId;
  label: string;
  workload: ObjectId;
  colour: number;
  state: "Pending" | "Unready" | "Ready" | "Terminating" | "Finished";
  status: string;
  reason: Phrase | null;
}

export interface Disk {
  label: string;
  size: string;
  state: "InUse" | "Stranded" | "Waiting" | "Unused" | "Orphaned" | "Unbound";
  /** `namespace/name` */
  pod: string | null;
  colour: number | null;
}

export interface Gauge {
  requested_percent: number;
  limits_percent: number;
  figures: string;
}

export interface Node {
  name: string;
  ready: boolean;
  down: boolean;
  cordoned: boolean;
  group: string | null;
  standing: { label: Phrase; is_leaving: boolean } | null;
  taints: string[];
  labels: string[];
  cpu: Gauge;
  memory: Gauge;
  slots: Gauge;
  pods: Pod[];
  disks: Disk[];
}

export interface Zone {
  name: string;
  nodes: Node[];
  disks: Disk[];
}

export interface SpreadRule {
  id: { workload: ObjectId };
  colour: number;
  topology_key: string;
  max_skew: number;
  hard: boolean;
  by_zone: boolean;
  counts: [string, number][];
  skew: number;
}

export interface Board {
  zones: Zone[];
  pending: Pod[];
  refused: { workload: ObjectId; colour: number; message: string }[];
  loose_disks: Disk[];
  workloads: { id: ObjectId; colour: number; ready: number; desired: number }[];
  rules: SpreadRule[];
  classes: { name: string; waits: boolean }[];
  missing_classes: string[];
  groups: { name: string; instance_type: string; zones: string[]; min: number; desired: number; max: number }[];
}

/** The items with one key, for each key in the order that it first occurs. */
export function groupBy<T>(items: T[], key: (item: T) => string): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const name = key(item);
    if (!groups.get(name)?.push(item)) groups.set(name, [item]);
  }
  return [...groups.values()];
}
