// Checks each pattern in a folder against the folder's populations.json. Usage: conformance.mjs FOLDER
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Life } from "./lib/package.mjs";

const folder = process.argv[2];
/** @type {Record<string, Record<string, string>>} */
const expected = JSON.parse(readFileSync(join(folder, "populations.json"), "utf8"));
let failed = 0;
for (const [file, populations] of Object.entries(expected)) {
  try {
    const life = Life.parse(readFileSync(join(folder, file)));
    const start = life.generation;
    for (const [generations, population] of Object.entries(populations)) {
      life.step(start + BigInt(generations) - life.generation);
      if (`${life.population}` !== population) throw new Error(`${life.population} cells after ${generations}, not ${population}`);
    }
    console.log(`ok    ${[file, ...life.notes].join("; ")}`);
    life.free();
  } catch (error) {
    console.log(`FAIL  ${file}: ${error}`);
    failed++;
  }
}
console.log(`${Object.keys(expected).length - failed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
