// The packed npm package, installed in an empty folder as a user would. `cargo xtask test` packs it.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

const PACKED = fileURLToPath(new URL("../../target/npm", import.meta.url));

export const project = mkdtempSync(join(tmpdir(), "skewlab-"));
after(() => rmSync(project, { recursive: true }));

export const write = (name, text) => writeFileSync(join(project, name), text);
export const execute = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: "utf8", stdio: "pipe" });

write("package.json", '{"type": "module"}');
execute("npm", "install", "--offline", "--no-audit", join(PACKED, readdirSync(PACKED).find((name) => name.endsWith(".tgz"))));
write("engine.js", 'export * from "skewlab";');

export const engine = await import(pathToFileURL(join(project, "engine.js")));
