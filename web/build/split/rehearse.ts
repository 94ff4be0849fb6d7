// Finds out which of the engine's functions a visit runs, by running them.
import { readdirSync, readFileSync } from "node:fs";
import { compileFunction } from "node:vm";

import { transformSync } from "esbuild";

import { constant, joined, Op } from "./binary";
import { read, type Func } from "./read";
import { Visitor } from "./visitor";
import { unsplit } from "./write";

const FIRST_SCREEN = "public/examples/three-zones.yaml";
const USUAL_MANIFESTS = "web/build/split/usual.yaml";
const LESSONS = "public/lessons/";
/** Such a lesson needs parts of its own. */
const HAS_CLOUD = /kind: (NodeGroup|NodePool)|\b(terraform|aws|eksctl) /;

export interface Ran {
  /** On the first screen and with the usual manifests. */
  usually: Set<Func>;
  /** Those, and in the lessons that have no cloud. */
  commonly: Set<Func>;
}

interface Engine {
  initSync: (options: { module: Uint8Array }) => { memory: { buffer: ArrayBuffer } };
  handle: (request: Uint8Array) => Uint8Array;
  rehearse_request: (json: string) => Uint8Array;
  rehearse_reply: (request: Uint8Array, reply: Uint8Array) => string;
}

/** Each function sets the byte whose address is its index. Those bytes are the far end of the stack, which is not reached. */
function marking(bytes: Uint8Array): Uint8Array {
  const module = read(bytes);
  module.functions.forEach((func, index) => func.code.unshift(joined([constant(index), constant(1), Op.store8, 0, 0])));
  return unsplit(module, module.functions);
}

/** Runs wasm-bindgen's JavaScript with no renderer. Its clock races, so that the same runs on every machine. */
function evaluate(script: string): Engine {
  const { code } = transformSync(script, { format: "cjs", define: { "import.meta.url": "undefined" }, logLevel: "error" });
  const [module, nothing] = [{ exports: {} }, () => undefined];
  let time = 0;
  const scope = { module, require: () => ({ loadRenderer: nothing, askRenderer: nothing }), postMessage: nothing, Date: { now: () => (time += 1000) } };
  compileFunction(code, Object.keys(scope))(...Object.values(scope));
  return module.exports as Engine;
}

const textOf = (path: string): string => readFileSync(path, "utf8");

/** With more pods than there is room for. */
const enlarged = (text: string): string => text.replace(/(?<=[rR]eplicas: )\d+/g, "150");

/** `functions` are those that `bytes` were read as, and `script` is their JavaScript. */
export function rehearse(bytes: Uint8Array, script: string, functions: Func[]): Ran {
  const engine = evaluate(script);
  const { memory } = engine.initSync({ module: marking(bytes) });
  const visitor = new Visitor((json) => {
    const request = engine.rehearse_request(JSON.stringify(json));
    return JSON.parse(engine.rehearse_reply(request, engine.handle(request)));
  });
  const marked = (): Set<Func> => {
    const marks = new Uint8Array(memory.buffer);
    return new Set(functions.filter((_, index) => marks[index] === 1));
  };

  for (const text of [FIRST_SCREEN, USUAL_MANIFESTS].map(textOf)) {
    visitor.explore(text);
    visitor.open(enlarged(text));
  }
  visitor.type(textOf(FIRST_SCREEN));
  const usually = marked();

  const lessons = readdirSync(LESSONS).filter((name) => name.endsWith(".yaml")).sort();
  for (const text of lessons.map((name) => textOf(LESSONS + name))) if (!HAS_CLOUD.test(text)) visitor.openLesson(text);
  return { usually, commonly: marked() };
}
