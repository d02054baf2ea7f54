// What a first visit downloads before each game can be played, gzipped. Fails past the limits.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { launch, serve } from "./lib/site.mjs";
import { parts } from "./lib/wasm-parts.mjs";

const VISITS = [
  { moment: "2048 is playable", fragment: "", sign: "#board .tile:not(:empty)", limit: 150 },
  { moment: "Life runs", fragment: "#/life", sign: '#generation:not(:text-is("0"))', limit: 550 },
];
const LISTED_PARTS = 9;

/** @param {number} bytes */
const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1).padStart(7)} KB`;
/** @param {string} file */
const packedSize = (file) => gzipSync(readFileSync(`dist/${file}`)).length;

/** Trunk leaves a copy that still has its functions' names. @param {string} file */
function printParts(file) {
  const all = parts(readFileSync(`${process.env.CARGO_TARGET_DIR ?? "target"}/wasm-bindgen/release/${file}`));
  const total = all.reduce((sum, [, size]) => sum + size, 0);
  const shares = all.slice(0, LISTED_PARTS).map(([part, size]) => `${part} ${Math.round((100 * size) / total)}%`);
  console.log(`${file}, unpacked: ${shares.join(", ")}`);
}

const site = await serve({ "/": "dist" });
const browser = await launch();
try {
  for (const { moment, fragment, sign, limit } of VISITS) {
    // The service worker starts only after this moment, and a browser without a window fetches no icon.
    const page = await browser.newPage({ serviceWorkers: "block" });
    site.requests.length = 0;
    await page.goto(`${site.origin}/${fragment}`);
    await page.locator(sign).first().waitFor();
    const files = [...new Set([...site.requests, "/icon.svg", "/manifest.webmanifest"])].map((path) => path.slice(1) || "index.html");
    await page.close();
    const total = files.reduce((sum, file) => sum + packedSize(file), 0);
    console.log(`${kilobytes(total)}  before ${moment} (limit ${limit} KB${total > limit * 1000 ? ", EXCEEDED" : ""})`);
    for (const file of files.toSorted((a, b) => packedSize(b) - packedSize(a))) console.log(`  ${kilobytes(packedSize(file))}  ${file}`);
    if (total > limit * 1000) process.exitCode = 1;
  }
} finally {
  await browser.close();
  site.close();
}
["page_bg.wasm", "life_page_bg.wasm", "life_worker_bg.wasm"].forEach(printParts);
