// Puts functions that are alike side by side. Gzip looks back only 32 kB, so it can share nothing that lies further off.
import { at, isCall, size, type Func } from "./read";

/** In bytes: a little less than gzip looks back. */
const WINDOW = 24_000;
/** A trait that more functions have says nothing, and takes long to count. */
const COMMON = 100;

/** Hashes of a quarter of the function's stretches of eight bytes, or so. A call counts as one byte. */
function traitsOf(func: Func, indices: Map<Func, number>): number[] {
  const traits = new Set<number>();
  let hash = 0;
  for (const piece of func.code) {
    for (const value of isCall(piece) ? [indices.get(piece) ?? 0] : piece) {
      hash = (hash << 4) + Math.imul(value + 1, 0x9e3779b1);
      const mixed = Math.imul(hash, 0x85ebca6b);
      if (mixed >>> 30 === 0) traits.add(mixed);
    }
  }
  return [...traits];
}

/** Each next function is the one that has the largest share of its traits in the window. */
export function byLikeness(functions: Func[]): Func[] {
  const indices = new Map(functions.map((func, index) => [func, index]));
  const items = functions.map((func) => ({ func, size: size(func), traits: traitsOf(func, indices), shared: 0 }));
  type Item = (typeof items)[number];
  const traits = new Map<number, { holders: Item[]; inWindow: number }>();
  for (const item of items) {
    for (const trait of item.traits) (traits.get(trait) ?? traits.set(trait, { holders: [], inWindow: 0 }).get(trait))?.holders.push(item);
  }

  const count = (item: Item, change: 1 | -1): void => {
    for (const trait of item.traits.map((hash) => traits.get(hash))) {
      if (!trait || trait.holders.length > COMMON) continue;
      const wasThere = trait.inWindow > 0;
      trait.inWindow += change;
      if (wasThere === trait.inWindow > 0) continue;
      const weight = change * Math.round(100 / Math.log2(trait.holders.length + 1));
      for (const holder of trait.holders) holder.shared += weight;
    }
  };
  const likeness = (item: Item): number => item.shared / (item.traits.length + 8);

  const ordered: Func[] = [];
  const window: Item[] = [];
  let length = 0;
  while (items.length > 0) {
    const next = items.reduce((best, item) => (likeness(item) > likeness(best) ? item : best));
    items.splice(items.indexOf(next), 1);
    ordered.push(next.func);
    window.push(next);
    count(next, 1);
    for (length += next.size; length - at(window, 0).size > WINDOW; window.shift()) {
      length -= at(window, 0).size;
      count(at(window, 0), -1);
    }
  }
  return ordered;
}
