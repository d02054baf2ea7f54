// Prints what a first visit downloads, gzipped, and fails past the targets.
import { readFileSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";

const LATER = ["advisor.bin", "icon-512.png"];
const files = readdirSync("dist").map((name) => ({ name, size: gzipSync(readFileSync(`dist/${name}`)).length / 1000 }));
for (const { name, size } of files.toSorted((a, b) => b.size - a.size)) console.log(`${size.toFixed(1).padStart(8)} KB  ${name}`);

const beforeLife = files.filter(({ name }) => !LATER.includes(name));
const before2048 = beforeLife.filter(({ name }) => !name.includes("worker"));
for (const [moment, needed, limit] of /** @type {const} */ ([["2048 is playable", before2048, 200], ["Life runs", beforeLife, 400]])) {
  const total = needed.reduce((sum, { size }) => sum + size, 0);
  console.log(`Before ${moment}: ${total.toFixed(1)} KB of ${limit}`);
  if (total > limit) process.exitCode = 1;
}
