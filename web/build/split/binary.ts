// The terms of WebAssembly's binary format.

export const HEADER = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);
export const Section = {
  custom: 0,
  type: 1,
  import: 2,
  function: 3,
  table: 4,
  memory: 5,
  global: 6,
  export: 7,
  element: 9,
  code: 10,
  data: 11,
  dataCount: 12,
};
/** What is imported or exported. */
export const Kind = { function: 0, table: 1, memory: 2, global: 3 };
export const Op = { end: 0x0b, call: 0x10, callIndirect: 0x11, localGet: 0x20, store8: 0x3a, constant: 0x41 };
export const Type = { i32: 0x7f, funcref: 0x70, function: 0x60 };

export class Reader {
  at = 0;

  constructor(readonly bytes: Uint8Array) {}

  get isDone(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    const byte = this.bytes[this.at++];
    if (byte === undefined) throw new Error("the module ends too early");
    return byte;
  }

  /** It also gets past a negative number, but does not give its value. */
  number(): number {
    for (let value = 0, scale = 1; ; scale *= 0x80) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
  }

  take = (length: number): Uint8Array => this.bytes.subarray(this.at, (this.at += length));
  sized = (): Uint8Array => this.take(this.number());
  text = (): string => new TextDecoder().decode(this.sized());
  list = <T>(item: () => T): T[] => Array.from({ length: this.number() }, item);

  /** The bytes that `read` gets past. */
  span(read: () => unknown): Uint8Array {
    const from = this.at;
    read();
    return this.bytes.subarray(from, this.at);
  }
}

/** Bytes, nested in any way. */
export type Bytes = number | Uint8Array | Bytes[];

export function joined(bytes: Bytes): Uint8Array {
  const pieces = ([bytes] as unknown[]).flat(Infinity) as (number | Uint8Array)[];
  const whole = new Uint8Array(pieces.reduce((sum: number, piece) => sum + (typeof piece === "number" ? 1 : piece.length), 0));
  let at = 0;
  for (const piece of pieces) {
    if (typeof piece === "number") {
      whole[at++] = piece;
    } else {
      whole.set(piece, at);
      at += piece.length;
    }
  }
  return whole;
}

export const number = (value: number): number[] => (value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...number(value >>> 7)]);
const signed = (value: number): number[] => (value < 0x40 ? [value] : [(value & 0x7f) | 0x80, ...signed(value >>> 7)]);
/** `i32.const`, of a value that is not negative. */
export const constant = (value: number): Bytes => [Op.constant, signed(value)];
export const list = (items: Bytes[]): Bytes => [number(items.length), items];
export const text = (value: string): Bytes => sized(new TextEncoder().encode(value));

export function sized(bytes: Bytes): Bytes {
  const content = joined(bytes);
  return [number(content.length), content];
}

export const section = (id: number, items: Bytes[]): Bytes => [id, sized(list(items))];

/** Gets past the operands of an instruction. It knows those that rustc and wasm-opt write, and refuses any other. */
export function skipOperands(code: Reader, op: number): void {
  const numbers = (count: number): void => {
    while (count-- > 0) code.number();
  };
  if (op >= 0x45 && op <= 0xc4) return; // Arithmetic
  if (op >= 0x28 && op <= 0x3e) return numbers(2); // Loads and stores
  if ((op >= 0x20 && op <= 0x26) || (op >= 0x3f && op <= 0x42)) return numbers(1); // Variables, memory's size, integers
  if (op === 0x43 || op === 0x44) return void code.take(op === 0x43 ? 4 : 8); // Floats
  if (op === 0x0e) return numbers(code.number() + 1); // br_table
  if (op === 0x1c) return numbers(code.number()); // select, with types
  if (op === Op.callIndirect) return numbers(2);
  if ([0x02, 0x03, 0x04, 0x0c, 0x0d, 0xd0].includes(op)) return numbers(1); // Blocks, branches, ref.null
  if ([0x00, 0x01, 0x05, 0x0b, 0x0f, 0x1a, 0x1b, 0xd1].includes(op)) return;
  const extended = op === 0xfc ? code.number() : -1;
  if (extended >= 0 && extended <= 7) return; // Saturating conversions
  if (extended === 10) return numbers(2); // memory.copy
  if ([11, 15, 16, 17].includes(extended)) return numbers(1); // memory.fill, and a table's size and filling
  throw new Error(`the instruction 0x${op.toString(16)} is new to web/build/split/binary.ts`);
}
