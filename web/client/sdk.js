// Builds what is served under /sdk/: the module for other sites, its npm package, and the worker
// that perceives, with its WebAssembly.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

const root = import.meta.dirname;
const run = (command, args, options) => execFileSync(command, args, { cwd: root, encoding: "utf8", ...options }).trim();

async function webAssembly(scratch) {
  const perceiver = join(scratch, "perceiver.wasm");
  const env = { ...process.env, GOOS: "js", GOARCH: "wasm", CGO_ENABLED: "0" };
  run("go", ["build", "-ldflags=-s -w", "-o", perceiver, "./perceiver"], { env });
  const runtime = join(root, "node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded");
  const paths = { perceiver, cpu: `${runtime}.wasm`, gpu: `${runtime}.asyncify.wasm` };
  return Promise.all(
    Object.entries(paths).map(async ([name, path]) => {
      const data = await readFile(path);
      return { name, data, url: `${name}-${createHash("sha256").update(data).digest("hex").slice(0, 12)}.wasm` };
    }),
  );
}

async function npmPackage(scratch, files, licences) {
  const manifest = {
    name: "handplay",
    version: "1.0.0",
    description: "Gestures from a webcam, for a web page. It needs a handplay server.",
    license: "Apache-2.0",
    type: "module",
    exports: { types: "./handplay.d.ts", default: "./handplay.js" },
    files: ["handplay.js", "handplay.d.ts"],
  };
  await writeFile(join(scratch, "package.json"), JSON.stringify(manifest, null, 2));
  await writeFile(join(scratch, "LICENSE"), licences);
  for (const name of manifest.files) await writeFile(join(scratch, name), files.get(`sdk/${name}`));
  return readFile(join(scratch, run("npm", ["pack", "--loglevel=error", "--no-update-notifier"], { cwd: scratch })));
}

/** Returns the files by their path. bundle runs esbuild, and returns such files too. */
export async function buildSDK(bundle, licences) {
  const scratch = await mkdtemp(join(tmpdir(), "handplay-sdk-"));
  try {
    const wasm = await webAssembly(scratch);
    const WASM = JSON.stringify(
      Object.fromEntries(wasm.map(({ name, url, data }) => [name, { url, size: data.length }])),
    );
    const alias = { "go/wasm_exec": join(run("go", ["env", "GOROOT"]), "lib/wasm/wasm_exec.js") };
    const files = new Map([
      ...wasm.map(({ url, data }) => [`sdk/${url}`, data]),
      ...(await bundle({
        entryPoints: ["src/recognition/worker.ts"],
        outdir: "dist/sdk",
        splitting: true,
        alias,
        define: { WASM },
      })),
      ...(await bundle({ entryPoints: ["src/sdk/handplay.ts"], outdir: "dist/sdk" })),
      ["sdk/handplay.d.ts", await readFile(join(root, "src/sdk/api.d.ts"))],
    ]);
    return files.set("sdk/handplay.tgz", await npmPackage(scratch, files, licences));
  } finally {
    await rm(scratch, { recursive: true });
  }
}
