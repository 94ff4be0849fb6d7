// The same text and seed give the same bytes natively and in WebAssembly. `cargo xtask test` builds both.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { engine } from "./installed.js";

const inWasm = (text, seed) => engine.run(text, { seed }).json;
const example = readFileSync(new URL("../../public/examples/three-zones.yaml", import.meta.url), "utf8");

function native(text, seed) {
  const options = { input: text, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" };
  return execFileSync(process.env.SKEWLAB, ["run", "-", "-o", "json", "--seed", String(seed)], options);
}

/** The example, with a dozen commands that follow from the seed. */
function scenario(seed) {
  let draws = 0;
  const pick = (...choices) => choices[createHash("sha256").update(`${seed}/${draws++}`).digest()[0] % choices.length];
  const node = () => pick("node-a", "node-b", "node-c");
  const zone = () => pick("us-east-1a", "us-east-1b", "us-east-1c", "us-east-1d");
  const workload = () => pick("deployment/web", "statefulset/db");
  const command = () =>
    pick(
      `kubectl drain ${node()} --ignore-daemonsets`,
      `kubectl uncordon ${node()}`,
      `kubectl scale ${workload()} --replicas=${pick(0, 2, 5, 13)}`,
      `kubectl rollout restart ${workload()}`,
      `kubectl taint node ${node()} a=b:${pick("NoSchedule", "PreferNoSchedule", "NoExecute")} --overwrite`,
      `kubectl set resources ${workload()} --requests=cpu=${pick("10m", "333m", "1")},memory=${pick("1Mi", "5Gi")}`,
      `kubectl create deployment app-${draws} --image=app --replicas=7`,
      `kubectl delete pod -l app=${pick("web", "db")} --wait=false`,
      `sim move-node ${node()} ${zone()}`,
      `sim fail-node ${node()}`,
      `sim recover ${node()}`,
      `sim use-memory db-0 ${pick("3Gi", "20Gi")}`,
      `sleep ${pick("30s", "6m", "1300h")}`,
    );
  return example.replace("spec:\n", `spec:\n  steps: ${JSON.stringify(Array.from({ length: 12 }, command))}\n`);
}

for (let seed = 1; seed <= 60; seed++) {
  test(`seed ${seed} gives the same bytes`, () => {
    const text = scenario(seed);
    assert.equal(inWasm(text, seed), native(text, seed), text);
  });
}

test("the seed and the steps both reach the result", () => {
  assert.notEqual(inWasm(example, 1), inWasm(example, 2));
  assert.notEqual(inWasm(example, 1), inWasm(scenario(1), 1));
});
