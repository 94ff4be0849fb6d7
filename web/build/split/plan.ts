// Decides where each function goes. Whatever it decides, the engine gives the same results: a poor choice costs only
// a larger core, or a download that was not needed.
import { Kind } from "./binary";
import { byLikeness } from "./order";
import { COMMON, featureOf, goesWithCommon, goesWithCore, isOwn, PARTS, REST } from "./parts";
import { at, callees, type Func, type Module } from "./read";
import type { Ran } from "./rehearse";

export interface Part {
  name: string;
  functions: Func[];
}

export interface Plan {
  core: Func[];
  parts: Part[];
  /** The part that is loaded when a function is called. A helper has none: each part that calls it has a copy. */
  homes: Map<Func, Part>;
}

/** The roots, and all that they call by way of functions that it `mayEnter`. */
function reach(roots: Func[], mayEnter: (func: Func) => boolean): Set<Func> {
  const reached = new Set(roots);
  for (const func of reached) callees(func).filter(mayEnter).forEach((callee) => reached.add(callee));
  return reached;
}

export function plan(module: Module, { usually, commonly }: Ran): Plan {
  const exported = module.exports.filter(({ kind }) => kind === Kind.function).map(({ index }) => at(module.functions, index));
  const pointed = module.pointed.filter((func) => func !== undefined);
  const live = [...reach([...exported, ...pointed], () => true)];
  const needed = live.filter((func) => usually.has(func) || func.imported);
  const core = reach([...exported, ...needed, ...pointed.filter(goesWithCore)], goesWithCore);
  const common = reach([...core, ...live.filter((func) => commonly.has(func))], goesWithCommon);

  const isLazy = (func: Func): boolean => !core.has(func);
  const entered = new Set([...pointed, ...[...common].flatMap(callees)]);
  const partOf = (func: Func): string | undefined => {
    if (common.has(func)) return COMMON;
    if (isOwn(func)) return featureOf(func) ?? REST;
    // A library's function, such as the instance of a generic one, goes with the feature that it leads to.
    return entered.has(func) ? ([...reach([func], isLazy)].map(featureOf).find(Boolean) ?? REST) : featureOf(func);
  };
  const parts = PARTS.map((name): Part => ({ name, functions: [] }));
  const homes = new Map<Func, Part>();
  for (const func of live.filter(isLazy)) {
    const name = partOf(func);
    if (name) homes.set(func, at(parts, PARTS.indexOf(name)));
  }

  // The module's order, by name, does well enough for the parts.
  const inOrder = (functions: Set<Func>): Func[] => module.functions.filter((func) => functions.has(func));
  for (const part of parts) {
    const own = live.filter((func) => homes.get(func) === part);
    part.functions = inOrder(reach(own, (func) => isLazy(func) && !homes.has(func)));
  }
  return { core: byLikeness(inOrder(core)), parts, homes };
}
