// Reads as much of a module as it takes to move its functions.
import { HEADER, Kind, Op, Reader, Section, skipOperands, Type } from "./binary";

export interface Func {
  name: string;
  type: number;
  /** The module and the name that it is imported by, as they are written. It then has no code. */
  imported?: Uint8Array;
  locals: Uint8Array;
  /** Its instructions, with the callee in the place of each direct call. */
  code: (Uint8Array | Func)[];
}

export interface Module {
  types: { bytes: Uint8Array; parameters: number }[];
  functions: Func[];
  /** Their types. The first is that of `pointed`. */
  tables: Uint8Array[];
  memory: Uint8Array;
  globals: { type: Uint8Array; value: Uint8Array }[];
  exports: { name: string; kind: number; index: number }[];
  /** The functions that pointers lead to, each at its pointer's value. Nothing is at 0. */
  pointed: (Func | undefined)[];
  /** The whole section. */
  data: Uint8Array;
}

export const isCall = (piece: Uint8Array | Func): piece is Func => !(piece instanceof Uint8Array);
export const callees = (func: Func): Func[] => func.code.filter(isCall);
/** In bytes, or so. */
export const size = (func: Func): number => func.code.reduce((sum, piece) => sum + (isCall(piece) ? 3 : piece.length), 0);

export function at<T>(items: T[], index: number): T {
  const item = items[index];
  if (item === undefined) throw new Error(`the module has no item ${index}`);
  return item;
}

function expect(isSo: boolean, what: string): asserts isSo {
  if (!isSo) throw new Error(`only a module ${what} can be split`);
}

/** A sequence of sections, or of the subsections of `name`. */
function sections(bytes: Uint8Array): [number, Reader][] {
  const [reader, found] = [new Reader(bytes), [] as [number, Reader][]];
  while (!reader.isDone) found.push([reader.byte(), new Reader(reader.sized())]);
  return found;
}

function skipLimits(reader: Reader): void {
  const hasMaximum = reader.byte() === 1;
  reader.number();
  if (hasMaximum) reader.number();
}

function skipExpression(reader: Reader): void {
  for (let op = reader.byte(); op !== Op.end; op = reader.byte()) skipOperands(reader, op);
}

function readBody(func: Func, body: Reader, functions: Func[]): void {
  func.locals = body.span(() => body.list(() => [body.number(), body.byte()]));
  let from = body.at;
  while (!body.isDone) {
    const op = body.byte();
    if (op === Op.call) {
      func.code.push(body.bytes.subarray(from, body.at - 1), at(functions, body.number()));
      from = body.at;
    } else {
      skipOperands(body, op);
    }
  }
  func.code.push(body.bytes.subarray(from));
}

function readPointers(segment: Reader, { functions, pointed }: Module): void {
  const form = segment.byte();
  const isOfFirstTable = form === 0 || (form === 2 && segment.number() === 0);
  expect(isOfFirstTable && segment.byte() === Op.constant, "whose first table alone is filled, at fixed places,");
  let slot = segment.number();
  segment.take(form === 0 ? 1 : 2);
  segment.list(() => (pointed[slot++] = at(functions, segment.number())));
}

function readNames(section: Reader, functions: Func[]): void {
  if (section.text() !== "name") return;
  const names = new Map(sections(section.bytes.subarray(section.at))).get(1);
  names?.list(() => (at(functions, names.number()).name = names.text()));
}

function readSection(id: number, reader: Reader, module: Module): unknown {
  const { functions } = module;
  const declared = (type: number, imported?: Uint8Array): Func => ({ name: "", type, imported, locals: new Uint8Array(), code: [] });
  switch (id) {
    case Section.custom:
      return readNames(reader, functions);
    case Section.type:
      return reader.list(() => {
        const bytes = reader.span(() => [reader.byte(), reader.sized(), reader.sized()]);
        module.types.push({ bytes, parameters: new Reader(bytes.subarray(1)).number() });
      });
    case Section.import:
      return reader.list(() => {
        const imported = reader.span(() => [reader.sized(), reader.sized()]);
        expect(reader.byte() === Kind.function, "that imports nothing but functions");
        functions.push(declared(reader.number(), imported));
      });
    case Section.function:
      return reader.list(() => functions.push(declared(reader.number())));
    case Section.table:
      return reader.list(() => module.tables.push(reader.span(() => [reader.byte(), skipLimits(reader)])));
    case Section.memory:
      expect(reader.number() === 1, "with one memory");
      return (module.memory = reader.span(() => skipLimits(reader)));
    case Section.global:
      return reader.list(() => module.globals.push({ type: reader.take(2), value: reader.span(() => skipExpression(reader)) }));
    case Section.export:
      return reader.list(() => module.exports.push({ name: reader.text(), kind: reader.byte(), index: reader.number() }));
    case Section.element:
      return reader.list(() => readPointers(reader, module));
    case Section.code: {
      const defined = functions.filter((func) => !func.imported);
      return reader.list(() => new Reader(reader.sized())).forEach((body, index) => readBody(at(defined, index), body, functions));
    }
    case Section.data:
      return (module.data = reader.bytes);
    case Section.dataCount:
      // Only instructions that `skipOperands` refuses need it.
      return undefined;
    default:
      return expect(false, `without a section ${id}`);
  }
}

export function read(bytes: Uint8Array): Module {
  const nothing = new Uint8Array();
  const module: Module = { types: [], functions: [], tables: [], memory: nothing, globals: [], exports: [], pointed: [undefined], data: nothing };
  for (const [id, reader] of sections(bytes.subarray(HEADER.length))) readSection(id, reader, module);
  expect(module.tables[0]?.[0] === Type.funcref, "whose first table holds its functions");
  return module;
}
