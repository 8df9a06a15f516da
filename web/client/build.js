// Bundles src/ into dist/, which ../page.go embeds. Assets carry a hash of their content in their names,
// and text is compressed here, once, rather than by the server for each visitor.
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { build } from "esbuild";

const root = import.meta.dirname;
const dist = join(root, "dist");

const { outputFiles } = await build({
  absWorkingDir: root,
  entryPoints: ["src/main.tsx", "src/icon.svg"],
  outdir: "dist/assets",
  publicPath: "/assets",
  entryNames: "[name]-[hash]",
  loader: { ".woff2": "file", ".svg": "copy", ".webp": "file" },
  target: ["chrome111", "firefox115", "safari16.4"],
  format: "esm",
  bundle: true,
  splitting: true,
  minify: true,
  write: false,
});
const files = new Map(outputFiles.map((file) => [relative(dist, file.path), Buffer.from(file.contents)]));

// index.html names its assets without their hashes.
const page = await readFile(join(root, "src/index.html"), "utf8");
const hashed = new Map([...files.keys()].map((name) => [basename(name).replace(/-\w+\./, "."), name]));
files.set("index.html", Buffer.from(page.replace(/"\/assets\/([\w.]+)"/g, (_, name) => `"/${hashed.get(name)}"`)));

// The licences of what is bundled travel with it.
const { dependencies } = JSON.parse(await readFile(join(root, "package.json"), "utf8"));
const licences = Object.keys(dependencies).map(
  async (name) => `${name}\n\n${await readFile(join(root, "node_modules", name, "LICENSE"), "utf8")}`,
);
files.set("assets/licences.txt", Buffer.from((await Promise.all(licences)).join("\n\n")));

for (const [name, data] of [...files]) {
  if (/\.(html|js|css|svg|txt)$/.test(name)) {
    files.set(`${name}.br`, brotliCompressSync(data));
    files.set(`${name}.gz`, gzipSync(data, { level: 9 }));
  }
}

// A file that has not changed keeps its time, so that set-up does not rebuild the command for it.
await mkdir(join(dist, "assets"), { recursive: true });
for (const name of await readdir(join(dist, "assets"))) {
  if (!files.has(join("assets", name))) await rm(join(dist, "assets", name));
}
for (const [name, data] of files) {
  const old = await readFile(join(dist, name)).catch(() => undefined);
  if (!old?.equals(data)) await writeFile(join(dist, name), data);
}
