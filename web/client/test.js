// Runs src/**/*.test.ts in Node. Each is bundled first, as Node 20 reads no TypeScript.
import { spawnSync } from "node:child_process";
import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { CATALOGUES } from "./catalogues.js";

const out = await mkdtemp(join(tmpdir(), "handplay-client-"));
await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: ["src/**/*.test.ts"],
  entryNames: "[name]",
  outdir: out,
  outExtension: { ".js": ".mjs" },
  platform: "node",
  format: "esm",
  bundle: true,
  define: { CATALOGUES },
});
const tests = (await readdir(out)).map((name) => join(out, name));
const { status } = spawnSync(process.execPath, ["--test", "--test-reporter=spec", ...tests], {
  stdio: "inherit",
  cwd: import.meta.dirname,
});
await rm(out, { recursive: true });
process.exit(status ?? 1);
