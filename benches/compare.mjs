// Holds the engine and the writers to bgolly, cell for cell, over random rules, topologies, sizes and step counts.
// Every other case is of a family with more states or a longer range. Usage: compare.mjs [CASES] [FIRST_SEED]
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { familyCase } from "./lib/family-cases.mjs";
import { HASHLIFE, QUICKLIFE, bgolly } from "./lib/golly.mjs";
import { Life } from "./lib/package.mjs";
import { generator, soup } from "./lib/soup.mjs";

const LETTERS = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"];

/** @param {number} seed */
function randomCase(seed) {
  const random = generator(seed);
  /** @param {number} least @param {number} most */
  const within = (least, most) => least + Math.floor(random() * (most - least + 1));
  /** @template T @param {T[]} items */
  const pick = (items) => items[within(0, items.length - 1)];
  /** @param {number} least @param {number} most @param {boolean} lettered */
  const counts = (least, most, lettered) =>
    Array.from({ length: most - least + 1 }, (_, at) => least + at)
      .filter(() => random() < 0.4)
      .map((count) => count + [...LETTERS[Math.min(count, 8 - count)]].filter(() => lettered && random() < 0.5).join(""))
      .join("");
  const map = Buffer.from(Array.from({ length: 64 }, (_, at) => within(0, 255) & within(0, at ? 255 : 127)));
  const cells = pick([
    "B3/S23",
    `W${2 * within(0, 127)}`,
    `B${counts(0, 8, false)}/S${counts(0, 8, false)}`,
    `B0${counts(1, 8, false)}/S${counts(0, 8, false)}`,
    `B${counts(0, 8, true)}/S${counts(0, 8, true)}`,
    `B${counts(0, 6, false)}/S${counts(0, 6, false)}H`,
    `B${counts(0, 4, false)}/S${counts(0, 4, false)}V`,
    `MAP${map.toString("base64").replaceAll("=", "")}`,
  ]);
  const [w, h] = [pick([within(2, 6), within(7, 90)]), pick([within(2, 6), within(7, 90)])];
  const shift = `${pick(["+", "-"])}${within(1, 9)}`;
  const grid = pick(["", "", "", "", `P${w},${h}`, `P0,${h}`, `T${w},0`, `T0,${h}`, `T${w},${h}`, `T${w}${shift},${h}`, `T${w},${h}${shift}`, `K${w}*,${h}`, `K${w},${h}`, `K${w}*+1,${h}`, `K${w},${h}*+1`, `C${w},${h}`, `S${w}`]);
  const [height, density] = [grid.startsWith("S") ? w : h, 0.2 + random() * 0.4];
  const family = seed % 2 === 1 ? familyCase({ within, pick, counts }, grid, scratch) : undefined;
  const text = soup({ width: w, height, rule: family?.rule ?? cells + (grid && `:${grid}`), states: family?.states, density, seed });
  const generations = pick([1, 2, within(3, 60), cells === "B3/S23" && !grid && !family ? within(500, 5000) : within(60, 150)]);
  return { text, family, generations: family ? Math.min(generations, 40) : generations, budget: pick([family ? 8 : 2, 1024]), method: pick(/** @type {("auto" | "tiles" | "hashlife")[]} */ (["auto", "tiles", "hashlife"])) };
}

/** @param {import("../pkg/gridplay.js").Life} life @returns {string} the cells from their own corner, as bgolly's RLE has no position */
function shape(life) {
  const { left = 0n, top = 0n, width = 0n, height = 0n } = life.bounds() ?? {};
  return `${width} ${Buffer.from(life.region(left, top, Number(width), Number(height))).toString("base64")}`;
}

const [cases = 400, first = 0] = process.argv.slice(2).map(Number);
const scratch = mkdtempSync(join(tmpdir(), "gridplay-compare-"));
const [input, output] = [join(scratch, "in"), join(scratch, "out.rle")];
let failed = 0;
for (let seed = first; seed < first + cases; seed++) {
  const { text, family, generations, budget, method } = randomCase(seed);
  const life = Life.parse(text, { keepHistory: true, ruleFiles: family?.file ? [family.file] : [] });
  const written = { soup: text, rle: life.encode("rle"), macrocell: life.encode("macrocell") };
  life.setMemoryBudget(budget);
  life.setMethod(method);
  life.step(generations);
  for (const [form, content] of Object.entries(written)) {
    // bgolly's HashLife, the only reader of macrocell, cannot run rules whose background flashes.
    if (form === "macrocell" && life.rule.startsWith("B0")) continue;
    // It also runs a MAP rule upside down when that comes from a macrocell, even one of its own.
    if (form === "macrocell" && life.rule.startsWith("MAP")) continue;
    // Its Larger than Life reads none.
    if (form === "macrocell" && /^R\d/.test(life.rule)) continue;
    writeFileSync(input, content);
    const peer = await bgolly([...(family?.options ?? (form === "macrocell" ? HASHLIFE.with(2, "50") : QUICKLIFE)), "-o", output], input, generations);
    const theirs = readFileSync(output, "utf8");
    const rule = /rule = (\S+)/.exec(theirs)?.[1];
    const parsed = Life.parse(theirs.replace(/, rule = \S+/, ", rule = /2/256"));
    if (peer?.population !== `${life.stateCounts().reduce((sum, count) => sum + count)}` || shape(parsed) !== shape(life) || rule !== life.rule) {
      console.log(`seed ${seed} (${form}, ${method}): ${life.rule} after ${generations} has ${life.population} cells; bgolly's ${rule} has ${peer?.population}`);
      failed++;
      break;
    }
    parsed.free();
  }
  life.free();
}
rmSync(scratch, { recursive: true });
console.log(`${cases - failed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
