// Which part a function belongs to by its name, if the rehearsal did not run it. A name that no longer matches costs
// only a larger download.
import { size, type Func } from "./read";

/** The first that matches counts. */
const FEATURES = {
  terraform: /\b(terraform|skewlab_terraform|hcl\w*)::/,
  karpenter: /\bkarpenter::/,
  sharing: /^<?skewlab_(link|manifest::link|playground::(share|story))::/,
  answers: /^<?skewlab_(advisor::(fixes|odds|outage|plan|remedies|rivals)|playground::(answers|plan))::/,
  cloud: /^<?skewlab_(sim::(aws|cloud|scalers)|commands::(aws|eksctl)|advisor::autoscaler)::/,
  commands: /^<?skewlab_(commands|manifest::shell)::/,
};

/** What the lessons run, and the small functions beside the core's: most of what an ordinary scenario finds missing. */
export const COMMON = "common";
export const REST = "rest";
export const PARTS = [COMMON, ...Object.keys(FEATURES), REST];

export const featureOf = (func: Func): string | undefined => Object.entries(FEATURES).find(([, pattern]) => pattern.test(func.name))?.[0];

/** As opposed to a library's, of which each part that calls it can have a copy. */
export const isOwn = (func: Func): boolean => /^<?skewlab_/.test(func.name);

/** Growing, freeing and YAML's grammar, which any run may come to. */
const UPKEEP = /^<?(alloc::(raw_vec|rc|string|vec)|core::(ptr|str)|hashbrown|libyaml_safer|smol_str|talc)::/;
/** In bytes. A stand-in for a tiny function would not be much smaller. */
const [TINY, SMALL] = [48, 1000];

/** Whether the core takes it along with a function that calls it. */
export const goesWithCore = (func: Func): boolean => UPKEEP.test(func.name) || size(func) < TINY;

/** Likewise the common part. */
export const goesWithCommon = (func: Func): boolean => size(func) < SMALL && !featureOf(func) && !func.name.includes("Debug");
