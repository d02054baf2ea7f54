// Runs Golly's command-line program, the peer for speed and the oracle for stepping.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";

export const QUICKLIFE = /** @type {string[]} */ ([]);
export const HASHLIFE = ["-h", "-M", "2000"];
/** @param {"Generations" | "Larger than Life" | "RuleLoader"} algorithm @param {string} [ruleFolder] */
export const family = (algorithm, ruleFolder) => ["-a", algorithm, "-M", "2000", ...(ruleFolder ? ["-s", `${ruleFolder}/`] : [])];
/** Where Debian's package keeps its rule files, LifeHistory's among them. */
export const GOLLY_RULES = process.env.GOLLY_RULES ?? "/usr/share/golly/Rules";

/** @param {number | undefined} pid @returns {number} bytes; 0 where the system does not say */
function peakMemory(pid) {
  try {
    return 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0);
  } catch {
    return 0;
  }
}

/**
 * @param {string[]} options
 * @param {string} file
 * @param {number} generations
 * @param {number} [limit] seconds, after which it is stopped and the result is undefined
 * @returns {Promise<{seconds: number, population: string, memory: number} | undefined>}
 */
export function bgolly(options, file, generations, limit = 600) {
  const steps = ["-m", `${generations}`, ...(generations > 0 ? ["-i", `${generations}`] : [])];
  return new Promise((resolve, reject) => {
    const start = performance.now();
    const child = spawn("bgolly", [...options, ...steps, file], { timeout: Math.ceil(limit * 1000), killSignal: "SIGKILL" });
    let output = "";
    let memory = 0;
    const watch = setInterval(() => (memory = Math.max(memory, peakMemory(child.pid))), 20);
    child.stdout.on("data", (text) => (output += text));
    child.stderr.on("data", (text) => (output += text));
    child.on("error", reject);
    child.on("close", (status) => {
      clearInterval(watch);
      const population = [...output.matchAll(/^[\d,]+: ([\d,]+)\s*$/gm)].at(-1)?.[1].replaceAll(",", "");
      if (child.killed) resolve(undefined);
      else if (status !== 0 || population === undefined) reject(new Error(`bgolly failed on ${file}:\n${output}`));
      else resolve({ seconds: (performance.now() - start) / 1000, population, memory });
    });
  });
}
