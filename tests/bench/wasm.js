// Prints the seconds that the npm package takes for `skewlab run FILE -o json`, run by run, as a JSON array.
//
//   node tests/bench/wasm.js FILE RUNS
import { readFileSync } from "node:fs";

import "../../target/npm/package/node.js";
import { call } from "../../target/npm/package/skewlab.js";

const [file, runs] = process.argv.slice(2);

function seconds() {
  const start = performance.now();
  // The engine's own entry: `run` would also parse the result, which the command line does not do.
  call(JSON.stringify({ run: { files: [[file, readFileSync(file, "utf8")]] } }));
  return (performance.now() - start) / 1000;
}

console.log(JSON.stringify(Array.from({ length: Number(runs) }, seconds)));
