// Skewlab's engine: a Kubernetes scheduler, its controllers and an EKS-like cloud.
import { fetchRenderer, type Wasm } from "./renderer.js";
import instantiate, { call } from "./skewlab.js";
import type { CheckOptions, CheckResult, Diagnostic, ExplainOptions, Explanation, Input, Link, LinkOptions, RunOptions, RunResult } from "./types.js";

export type * from "./types.js";

/** Input that cannot run. Its message lists the diagnostics as the command line prints them. */
export class InputError extends Error {
  override name = "InputError";

  constructor(readonly diagnostics: Diagnostic[]) {
    super(diagnostics.map(({ text }) => text).join("\n"));
  }
}

let isReady = false;

/**
 * Loads the engine. In Node it is loaded on import, and this does nothing more.
 *
 * @param wasm The address or the bytes of `skewlab/skewlab.wasm`. By default it is looked for beside this module.
 * @param renderer Likewise of `skewlab/renderer.wasm`, which charts and kustomizations need. `false` does without it.
 */
export async function init(wasm?: Wasm, renderer?: Wasm | false): Promise<void> {
  await Promise.all([instantiate({ module_or_path: wasm }), renderer === false || fetchRenderer(renderer)]);
  isReady = true;
}

/** The answer, and the text that follows it. */
function askWithText<Answer>(request: object): [Answer, string] {
  if (!isReady) throw new Error("Skewlab's engine is not loaded yet: await init() first.");
  try {
    const reply = call(JSON.stringify(request));
    const end = reply.indexOf("\n");
    return [JSON.parse(reply.slice(0, end)) as Answer, reply.slice(end + 1)];
  } catch (thrown) {
    throw typeof thrown === "string" ? new InputError(JSON.parse(thrown) as Diagnostic[]) : thrown;
  }
}

const ask = <Answer>(request: object): Answer => askWithText<Answer>(request)[0];

function filesOf(input: Input): [string, string][] {
  if (typeof input === "string") return [["scenario.yaml", input]];
  if (ArrayBuffer.isView(input)) throw new TypeError('Skewlab takes text, not bytes: read the file with "utf8".');
  return Object.entries(input);
}

/** Plays a scenario, as `skewlab run` does. Pending pods and refused steps are results, not errors. */
export function run(input: Input, options: RunOptions = {}): RunResult {
  const [result, json] = askWithText<Omit<RunResult, "cluster" | "pods" | "json">>({ run: { ...options, files: filesOf(input) } });
  const cluster = JSON.parse(json) as RunResult["cluster"];
  return { ...result, json, cluster, pods: cluster.items.filter(({ kind }) => kind === "Pod") as RunResult["pods"] };
}

/**
 * Says why a pod is on its node, or why it is Pending, as `skewlab explain` does.
 *
 * @param pod `NAME` or `NAMESPACE/NAME`. For pods that were never created, their workload's.
 */
export function explain(input: Input, pod: string, options: ExplainOptions = {}): Explanation {
  return ask({ explain: { ...options, pod, files: filesOf(input) } });
}

/** Looks for workloads that are down, failed steps, risky configuration and failed expectations, as `skewlab check` does. */
export function check(input: Input, options: CheckOptions = {}): CheckResult {
  return ask({ check: { options, files: filesOf(input) } });
}

/** The link to a scenario, with only its names and what Skewlab reads. Both texts are played, and compared. */
export function toLink(input: Input, options: LinkOptions = {}): Link {
  return ask({ toLink: { ...options, files: filesOf(input) } });
}

/** The text in a link, given whole or as its fragment. */
export function fromLink(link: string): string {
  return ask({ fromLink: { fragment: link.replace(/^[^#]*#/, "") } });
}
