// Writes a realistic dump to standard output: node tests/bench/dump.js PODS json|yaml
import { realisticDump } from "../browser/clusters.js";

const PODS_ON_A_NODE = 25;
const [pods, format] = [Number(process.argv[2]), process.argv[3]];
process.stdout.write(realisticDump(Math.ceil(pods / PODS_ON_A_NODE), pods, format));
