// Writes the core and the parts of a plan.
//
// A part shares the core's memory, tables and globals, and imports the core's functions. A function of a part is called
// from outside through a slot of the table. The core fills that slot with a stand-in, which loads the part and calls the
// slot again: by then the part has put the function itself there.
//
// The core imports only what wasm-bindgen's JavaScript gives it. So it carries a tiny module, the loader, which puts
// `loadPart` of `web/js/engine-parts.ts` in the table's last slot.
import { constant, HEADER, joined, Kind, list, number, Op, Section, section, sized, text, Type, type Bytes } from "./binary";
import type { Part, Plan } from "./plan";
import { at, callees, isCall, type Func, type Module } from "./read";

const LOAD_PART_TYPE = Uint8Array.of(Type.function, 1, Type.i32, 0);

/** The core has one custom section for each part, which holds this. */
export const scriptName = (part: Part): string => `engine-${part.name}.js`;

const NO_LOCALS = Uint8Array.of(0);

const indexed = <T>(items: T[]): Map<T, number> => new Map(items.map((item, index) => [item, index]));

function placeOf<T>(places: Map<T, number>, item: T): number {
  const place = places.get(item);
  if (place === undefined) throw new Error("the plan leaves out a function that is called");
  return place;
}

/** Something of the core's that parts import. */
interface Shared {
  kind: number;
  index: number;
  type: Bytes;
}

const sharedName = (kind: number, index: number): Bytes => text(`${kind}${index.toString(36)}`);
const importOf = ({ kind, index, type }: Shared): Bytes => [text("core"), sharedName(kind, index), kind, type];
const customSection = (name: string, content: Bytes): Bytes => [Section.custom, sized([text(name), content])];

const throughSlot = (type: number, slot: number): Bytes => [constant(slot), Op.callIndirect, number(type), 0];

/** Puts functions in consecutive slots. */
const segment = (first: number, indices: number[]): Bytes => [0, constant(first), Op.end, list(indices.map(number))];

function codeSection(defined: Func[], indices: Map<Func, number>, slots: Map<Func, number>): Bytes {
  const call = (callee: Func): Bytes =>
    indices.has(callee) ? [Op.call, number(placeOf(indices, callee))] : throughSlot(callee.type, placeOf(slots, callee));
  const body = ({ locals, code }: Func): Bytes => joined(sized([locals, code.map((piece) => (isCall(piece) ? call(piece) : piece))]));
  return section(Section.code, defined.map(body));
}

const functionSection = (defined: Func[]): Bytes => section(Section.function, defined.map((func) => number(func.type)));

export class Writer {
  /** What each slot of the table holds once every part is loaded. */
  readonly table: (Func | undefined)[];
  readonly slots = new Map<Func, number>();
  readonly inCore: Set<Func>;
  /** The core's functions that parts call, each with the number that it is exported by. */
  readonly shared: Map<Func, number>;

  constructor(
    readonly module: Module,
    readonly plan: Plan,
  ) {
    this.inCore = new Set(plan.core);
    const outward = (functions: Func[]): Func[] => {
      const own = new Set(functions);
      return functions.flatMap(callees).filter((callee) => !own.has(callee));
    };
    const crossing = new Set([plan.core, ...plan.parts.map((part) => part.functions)].flatMap(outward));
    const pointed = new Set(module.pointed);
    const entries = plan.parts.flatMap((part) => part.functions.filter((func) => plan.homes.get(func) === part));
    this.table = [...module.pointed, ...entries.filter((func) => crossing.has(func) && !pointed.has(func))];
    this.table.forEach((func, slot) => func && this.slots.set(func, slot));
    this.shared = indexed(plan.core.filter((func) => crossing.has(func)));
  }

  tableTypes(): Bytes[] {
    const size = number(this.table.length + 1);
    return [[Type.funcref, 1, size, size], ...this.module.tables.slice(1)];
  }

  /** All but functions that the parts import, by kind. */
  state(): Shared[] {
    const each = (kind: number, types: Bytes[]) => types.map((type, index) => ({ kind, index, type }));
    const globals = this.module.globals.map((global) => global.type);
    return [...each(Kind.table, this.tableTypes()), ...each(Kind.memory, [this.module.memory]), ...each(Kind.global, globals)];
  }

  standIn(func: Func, slot: number): Func {
    const part = this.plan.parts.findIndex((part) => part === this.plan.homes.get(func));
    const parameters = Array.from({ length: at(this.module.types, func.type).parameters }, (_, index) => [Op.localGet, number(index)]);
    const load = [constant(part), throughSlot(this.module.types.length, this.table.length)];
    const code = [joined([load, parameters, throughSlot(func.type, slot), Op.end])];
    return { name: "", type: func.type, locals: NO_LOCALS, code };
  }

  loader(): Bytes {
    const imports = [[text("page"), text("loadPart"), Kind.function, 0], ...this.state().map(importOf)];
    const elements = section(Section.element, [segment(this.table.length, [0])]);
    return [HEADER, section(Section.type, [LOAD_PART_TYPE]), section(Section.import, imports), elements];
  }

  core(): Uint8Array {
    const { module, plan } = this;
    const filled = this.table.flatMap((func, slot) => (func ? [this.inCore.has(func) ? func : this.standIn(func, slot)] : []));
    if (filled.length !== this.table.length - 1) throw new Error("only a table without gaps can be split");
    const imported = plan.core.filter((func) => func.imported);
    const defined = [...plan.core.filter((func) => !func.imported), ...filled.filter((func) => !this.inCore.has(func))];
    const indices = indexed([...imported, ...defined]);
    const indexOf = (func: Func): number => placeOf(indices, func);
    const moved = (kind: number, index: number): number => (kind === Kind.function ? indexOf(at(module.functions, index)) : index);
    const isSplit = plan.parts.length > 0;
    const exports = [
      ...module.exports.map(({ name, kind, index }) => [text(name), kind, number(moved(kind, index))]),
      ...(isSplit ? this.state() : []).map(({ kind, index }) => [sharedName(kind, index), kind, number(index)]),
      ...[...this.shared].map(([func, index]) => [sharedName(Kind.function, index), Kind.function, number(indexOf(func))]),
    ];
    return joined([
      HEADER,
      section(Section.type, [...module.types.map((type) => type.bytes), LOAD_PART_TYPE]),
      section(Section.import, imported.map((func) => [func.imported ?? [], Kind.function, number(func.type)])),
      functionSection(defined),
      section(Section.table, this.tableTypes()),
      section(Section.memory, [module.memory]),
      section(Section.global, module.globals.map(({ type, value }) => [type, value])),
      section(Section.export, exports),
      section(Section.element, [segment(1, filled.map(indexOf))]),
      codeSection(defined, indices, this.slots),
      [Section.data, sized(module.data)],
      isSplit ? customSection("loader", this.loader()) : [],
      plan.parts.map((part) => customSection("part", new TextEncoder().encode(scriptName(part)))),
    ]);
  }

  part(part: Part): Uint8Array {
    const called = new Set(part.functions.flatMap(callees));
    const imported = [...this.shared].filter(([func]) => called.has(func));
    const indices = indexed([...imported.map(([func]) => func), ...part.functions]);
    const imports = [...imported.map(([func, index]) => ({ kind: Kind.function, index, type: number(func.type) })), ...this.state()];
    const fill = (func: Func | undefined, slot: number): Bytes[] =>
      func && this.plan.homes.get(func) === part ? [segment(slot, [placeOf(indices, func)])] : [];
    return joined([
      HEADER,
      section(Section.type, this.module.types.map((type) => type.bytes)),
      section(Section.import, imports.map(importOf)),
      functionSection(part.functions),
      section(Section.element, this.table.flatMap(fill)),
      codeSection(part.functions, indices, this.slots),
    ]);
  }
}

/** The whole module, with its functions in this order. */
export const unsplit = (module: Module, functions: Func[]): Uint8Array => new Writer(module, { core: functions, parts: [], homes: new Map() }).core();
