// Bundles src/ into dist/, which ../page.go embeds. Assets carry a hash of their content in their names,
// and are compressed here, once, rather than by the server for each visitor.
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { build } from "esbuild";
import { CATALOGUES } from "./catalogues.js";
import { buildSDK } from "./sdk.js";

const root = import.meta.dirname;
const dist = join(root, "dist");
const existing = (name) => readFile(join(dist, name)).catch(() => undefined);

async function bundle(options) {
  const target = ["chrome111", "firefox115", "safari16.4"];
  const common = { absWorkingDir: root, target, format: "esm", bundle: true, minify: true, write: false };
  const { outputFiles } = await build({ ...common, ...options });
  return new Map(outputFiles.map((file) => [relative(dist, file.path), Buffer.from(file.contents)]));
}

const files = await bundle({
  entryPoints: ["src/main.tsx", "src/icon.svg"],
  outdir: "dist/assets",
  publicPath: "/assets",
  entryNames: "[name]-[hash]",
  loader: { ".woff2": "file", ".svg": "copy", ".webp": "file" },
  splitting: true,
  define: { CATALOGUES },
});

// index.html names its assets without their hashes.
const page = await readFile(join(root, "src/index.html"), "utf8");
const hashed = new Map([...files.keys()].map((name) => [basename(name).replace(/-\w+\./, "."), name]));
files.set("index.html", Buffer.from(page.replace(/"\/assets\/([\w.]+)"/g, (_, name) => `"/${hashed.get(name)}"`)));

// The licences of what is bundled travel with it. licences.txt has those that no npm package brings.
const { dependencies } = JSON.parse(await readFile(join(root, "package.json"), "utf8"));
let licences = await readFile(join(root, "licences.txt"), "utf8");
for (const name of Object.keys(dependencies)) {
  const folder = join(root, "node_modules", name);
  const file = (await readdir(folder)).find((file) => file.startsWith("LICENSE"));
  if (file) licences += `\n\n${name}\n\n${await readFile(join(folder, file), "utf8")}`;
}
files.set("assets/licences.txt", Buffer.from(licences));
for (const [name, data] of await buildSDK(bundle, licences)) files.set(name, data);

for (const [name, data] of [...files]) {
  if (name.endsWith(".wasm")) {
    // It is large, so only one copy is kept, and that is made again only when its hash changes.
    files.set(`${name}.gz`, (await existing(`${name}.gz`)) ?? gzipSync(data));
    files.delete(name);
  } else if (/\.(html|js|css|svg|txt)$/.test(name)) {
    files.set(`${name}.br`, brotliCompressSync(data));
    files.set(`${name}.gz`, gzipSync(data, { level: 9 }));
  }
}

// A file that has not changed keeps its time, so that set-up does not rebuild the command for it.
for (const folder of ["assets", "sdk"]) {
  await mkdir(join(dist, folder), { recursive: true });
  for (const name of await readdir(join(dist, folder))) {
    if (!files.has(join(folder, name))) await rm(join(dist, folder, name));
  }
}
for (const [name, data] of files) {
  if ((await existing(name))?.equals(data)) continue;
  await writeFile(join(dist, "new"), data); // so that an interrupted build leaves no half file
  await rename(join(dist, "new"), join(dist, name));
}
