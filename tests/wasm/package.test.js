// The npm package as its README presents it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";

import { chart } from "../browser/clusters.js";
import { engine, execute, project, write } from "./installed.js";

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const drained = readFileSync(inRepository("examples/mdbook/src/disk.yaml"), "utf8");
const example = readFileSync(inRepository("public/examples/three-zones.yaml"), "utf8");
const pending = ({ pods }) => pods.filter((pod) => !pod.spec.nodeName).map((pod) => pod.metadata.name);

function native(text, ...words) {
  write("scenario.yaml", text);
  return JSON.parse(spawnSync(process.env.SKEWLAB, [...words, "scenario.yaml", "-o", "json"], { cwd: project }).stdout);
}

function runBundled(source) {
  const options = { bundle: true, format: "esm", platform: "browser", target: "es2022", loader: { ".wasm": "binary" } };
  buildSync({ ...options, stdin: { contents: source, resolveDir: project }, outfile: join(project, "bundle.js") });
  return execute("node", "bundle.js");
}

test("the README's example runs in Node", () => {
  const readme = readFileSync(join(project, "node_modules/skewlab/README.md"), "utf8");
  write("example.js", /```js\n([^`]*`[^`]*`[^`]*)```/.exec(readme)[1]);
  assert.match(execute("node", "example.js"), /^web Pending\n0\/3 nodes are available: 3 Insufficient cpu\./);
});

test("it runs from a bundle made for a browser, and says when it has not been loaded", () => {
  const source = `
    import { init, run } from "skewlab";
    import wasm from "skewlab/skewlab.wasm";
    try { run(""); } catch (error) { console.log(error.message); }
    await init(wasm);
    console.log(run(${JSON.stringify(drained)}).steps[0].output);`;
  assert.match(runBundled(source), /await init\(\) first[^]*node\/node-a drained/);
});

test("a chart renders as on the command line, in Node and in a bundle that is given the renderer", () => {
  const text = chart(5);
  assert.deepEqual(engine.run(text).cluster, native(text, "run"));
  const source = `
    import { init, run } from "skewlab";
    import wasm from "skewlab/skewlab.wasm";
    import renderer from "skewlab/renderer.wasm";
    await init(wasm, false);
    try { run(${JSON.stringify(text)}); } catch (error) { console.log(error.message); }
    await init(wasm, renderer);
    console.log(run(${JSON.stringify(text)}).pods[0].metadata.name);`;
  assert.match(runBundled(source), /skewlab\/renderer\.wasm[^]*release-name-part0/);
});

test("run stops where it is told, and reports steps and assumptions", () => {
  const [start, end] = [engine.run(drained, { until: 0 }), engine.run({ "disk.yaml": drained })];
  assert.deepEqual([pending(start).length, pending(end).length], [0, 1]);
  assert.deepEqual(end.steps.map(({ command, failed }) => [command, failed]), [["kubectl drain node-a --ignore-daemonsets", false]]);
  assert.match(end.assumptions[0], /starter cluster/);
});

test("explain and check give what the command line prints", () => {
  const [pod] = pending(engine.run(drained));
  const explained = engine.explain(drained, pod);
  assert.deepEqual(explained, { ...native(drained, "explain", "--pod", pod), assumptions: explained.assumptions, diagnostics: [] });
  const checked = engine.check(drained, { survive: ["zone"] });
  assert.deepEqual(checked, { ...native(drained, "check", "--survive", "zone"), diagnostics: [] });
  assert.equal(checked.passed, false);
  assert.equal(engine.check(drained, { expectationsOnly: true }).passed, true);
});

test("a link leaves out private values, and opens again", () => {
  const secret = "{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {key: hush}}\n";
  const { fragment, privateValues } = engine.toLink(secret);
  assert.equal(privateValues, 1);
  assert.match(engine.fromLink(`https://example.com/skewlab/#${fragment}&step=0`), /kind: Secret.*key: redacted/);
});

test("bad input and bad options throw, and the engine goes on", () => {
  const refused = (call, message) => assert.throws(call, { name: "InputError", message });
  refused(() => engine.run({ "web.yaml": example.replace("maxSkew: 1", "maxSkew: 0") }), /^web\.yaml:\d+:\d+.*maxSkew/);
  refused(() => engine.run(drained, { until: 2 }), /past the scenario's last step/);
  refused(() => engine.run(drained, { sead: 2 }), /unknown field `sead`/);
  refused(() => engine.run(drained, { seed: -1 }), /bad argument/);
  refused(() => engine.explain(drained, "nobody"), /no pod/);
  refused(() => engine.check(drained, { ignore: ["nonsense"] }), /nonsense/);
  refused(() => engine.fromLink("#v1.!!!!"), /damaged/);
  assert.throws(() => engine.run(Buffer.from(drained)), /utf8/);
  assert.equal(engine.run(drained).pods.length, 3);
});

test("the types describe what is really returned, field for field", () => {
  const literal = (type, value) => `export const a${type}: Skewlab.${type} = ${JSON.stringify(value)};`;
  const result = engine.run(`${example}\n---\n${example.split("---").at(-1)}`);
  assert.notEqual(result.diagnostics.length, 0);
  const checked = engine.check(example, { fixes: true });
  assert.ok(checked.problems.some((problem) => problem.fixes.length > 0));
  const lines = [
    'import * as Skewlab from "skewlab";',
    literal("RunResult", { ...result, cluster: { kind: "List", items: result.pods } }),
    literal("Explanation", engine.explain(example, pending(result)[0])),
    literal("NodeVerdict", engine.explain(example, "db-0").nodes.find((node) => node.feasible)),
    literal("CheckResult", checked),
    literal("Link", engine.toLink(example)),
    "// @ts-expect-error A seed is a number.",
    'Skewlab.run("", { seed: "1" });',
  ];
  write("typed.ts", lines.join("\n"));
  const tsc = [inRepository("node_modules/typescript/bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "--lib", "es2022", "typed.ts"];
  const { status, stdout } = spawnSync("node", tsc, { cwd: project, encoding: "utf8" });
  assert.deepEqual([stdout, status], ["", 0]);
});
