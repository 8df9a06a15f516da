// Every file in src/messages is a language. The bundle gets them all as the constant CATALOGUES.
import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";

const folder = join(import.meta.dirname, "src/messages");
const read = async (file) => [basename(file, ".json"), JSON.parse(await readFile(join(folder, file), "utf8"))];

export const CATALOGUES = JSON.stringify(Object.fromEntries(await Promise.all((await readdir(folder)).map(read))));
