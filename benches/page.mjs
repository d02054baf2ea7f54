// How the release page responds: long tasks, Pause, frames, placements, keys, loading, review and import. Usage: page.mjs PATTERN_FOLDER [NAME_FILTER]
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { atLeast, atMost } from "./lib/limits.mjs";
import { Advisor, Game2048 } from "./lib/package.mjs";
import { backup, inProgress, longGame, save, swirledGame } from "./lib/records.mjs";
import { launch, serve } from "./lib/site.mjs";
import { soup } from "./lib/soup.mjs";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {{longTasks: number[], frames: number[], started: number}} Probe */

const STOP = '[data-do="life.stop"]';
const site = await serve({ "/app/": "dist", "/pkg/": "pkg" });
const browser = await launch();
/** @param {string} name */
const pattern = (name) => readFileSync(join(process.argv[2], name));
/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
/** @param {string} what @param {number} milliseconds @param {number} [limit] */
const report = (what, milliseconds, limit) => console.log(`| ${what} | ${milliseconds.toFixed(2)} ms | ${limit ? atMost(milliseconds, limit, " ms") : ""} |`);
/** @param {string} what @param {number} count */
const reportLongTasks = (what, count) => console.log(`| ${what} | ${count} | ${atMost(count, 0)} |`);

/** Runs in the page. A frame's cost is the worker's round trip for it, plus the animation frame that paints it. */
function installProbe() {
  /** @type {Probe} */
  const probe = { longTasks: [], frames: [], started: 0 };
  Object.assign(window, { probe });
  new PerformanceObserver((list) => probe.longTasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" });
  let [asked, making, hasPainted] = [0, 0, false];
  /** @param {any} owner @param {string} name @param {(call: (...rest: any[]) => any, self: any, ...rest: any[]) => any} wrapper */
  const wrap = (owner, name, wrapper) => {
    const original = owner[name];
    owner[name] = function (/** @type {any[]} */ ...rest) {
      return wrapper(original.bind(this), this, ...rest);
    };
  };
  const listened = new WeakSet();
  wrap(Worker.prototype, "postMessage", (post, worker, ...rest) => {
    // Only frames are this large; the time is taken after the page's own listener has decoded one.
    if (!listened.has(worker)) worker.addEventListener("message", (/** @type {MessageEvent} */ event) => event.data[1]?.length > 500 && (making = performance.now() - asked));
    listened.add(worker);
    asked = performance.now();
    return post(...rest);
  });
  wrap(CanvasRenderingContext2D.prototype, "putImageData", (put, _, ...rest) => ((hasPainted = true), put(...rest)));
  wrap(window, "requestAnimationFrame", (request, _, callback) =>
    request((/** @type {number} */ time) => {
      const start = performance.now();
      hasPainted = false;
      callback(time);
      if (hasPainted) probe.frames.push(making + performance.now() - start);
    }),
  );
  wrap(WebAssembly, "instantiateStreaming", async (instantiate, _, ...rest) => {
    const [result, start] = [await instantiate(...rest), performance.now()];
    new MutationObserver(() => document.querySelector("#board td") && (probe.started ||= performance.now() - start)).observe(document.body, { childList: true, subtree: true });
    return result;
  });
}

/** @param {string} fragment @param {Record<string, string>} [stored] */
async function open(fragment, stored = {}) {
  await Promise.all(browser.contexts().map((context) => context.close()));
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, serviceWorkers: "block", locale: "en" });
  page.setDefaultTimeout(120_000);
  await page.addInitScript(installProbe);
  await page.addInitScript((stored) => Object.assign(localStorage, stored), stored);
  await page.goto(`${site.origin}/app/${fragment}`);
  await page.waitForTimeout(2000);
  return page;
}

/** @template {"longTasks" | "frames"} K @param {Page} page @param {K} list @returns {Promise<number[]>} what it has gathered, which it then forgets */
const drain = (page, list) => page.evaluate((list) => /** @type {{probe: Probe}} */ (/** @type {unknown} */ (window)).probe[list].splice(0), list);
/** @param {Page} page @param {string} name */
const click = (page, name) => page.getByRole("button", { name, exact: true }).first().click();

/** @param {Buffer} buffer @param {Record<string, string>} [stored] */
async function openLife(buffer, stored) {
  const page = await open("#/life", stored);
  await page.locator("#pattern-file").setInputFiles({ name: "pattern", mimeType: "text/plain", buffer });
  await click(page, "Dismiss");
  await page.waitForTimeout(1000);
  return page;
}

/** Milliseconds from a press of Pause or Cancel until the worker has confirmed that it stopped. @param {Page} page @param {string} stop */
const timeStop = (page, stop) =>
  page.locator(stop).evaluate((/** @type {HTMLElement} */ button) => /** @type {Promise<number>} */ (new Promise((resolve) => {
    const [life, start] = [/** @type {HTMLElement} */ (document.getElementById("life")), performance.now()];
    button.click();
    new MutationObserver(() => life.dataset.busy || resolve(performance.now() - start)).observe(life, { attributes: true });
  })));

/** @param {Page} page @param {string} generation */
async function goTo(page, generation) {
  if (await page.locator("#time").isHidden()) await click(page, "Time");
  await page.getByLabel("Go to generation").fill(generation);
  await page.keyboard.press("Enter");
}

/** @param {string} name @param {Buffer} buffer @param {(page: Page) => Promise<void>} run @param {string} stop */
async function measureRunning(name, buffer, run, stop) {
  const [page, pauses] = [await openLife(buffer), /** @type {number[]} */ ([])];
  await drain(page, "longTasks");
  for (let round = 0; round < 5; round++) {
    await run(page);
    await page.waitForTimeout(1200);
    pauses.push(await timeStop(page, stop));
  }
  reportLongTasks(`${name}: main-thread tasks over 50 ms`, (await drain(page, "longTasks")).length);
  report(`${name}: slowest of 5 pauses`, Math.max(...pauses), 100);
}

/**
 * A collection cannot be aimed at, so this runs until the default budget has been full for a while, and times every
 * task of the worker on the way: a Pause waits for one of them at most.
 */
async function measureCollecting() {
  const page = await openLife(pattern("metacatacryst.mc"));
  const worker = /** @type {import("playwright-core").Worker} */ (page.workers()[0]);
  await worker.evaluate(() => {
    let last = performance.now();
    const waits = Object.assign(globalThis, { longest: 0 });
    setInterval(() => ([waits.longest, last] = [Math.max(waits.longest, performance.now() - last), performance.now()]), 1);
  });
  await goTo(page, "2^200");
  await click(page, "More");
  await page.waitForFunction(() => parseInt(document.getElementById("memory")?.textContent?.replace(",", "") ?? "") >= 880);
  await page.waitForTimeout(15_000);
  report("metacatacryst with 1 GiB full: longest wait for the worker", await worker.evaluate("longest"), 100);
  report("metacatacryst with 1 GiB full: Cancel", await timeStop(page, STOP), 100);
}

/** The page's stepping beside the package's, by turns, so that a busy spell slows both. @param {Buffer} buffer */
async function measurePace(buffer) {
  const [last, stride, rounds, page] = [8192, 1024, 10, await openLife(buffer)];
  const plain = await browser.newPage();
  await plain.goto(site.origin);
  /** @param {number} stride */
  const inPackage = (stride) =>
    plain.evaluate(async ({ text, last, stride, module }) => {
      /** @type {typeof import("../pkg/gridplay.js")} */
      const gridplay = await import(module);
      await gridplay.default();
      const [life, start] = [gridplay.Life.parse(text), performance.now()];
      while (life.population && life.generation < last) life.step(stride);
      const time = performance.now() - start;
      life.free();
      return time;
    }, { text: buffer.toString(), last, stride, module: "/pkg/gridplay.js" });
  /** From the key or the click until the last generation is on the screen. @param {() => Promise<void>} run */
  const inPage = async (run) => {
    await page.locator("#pattern-file").setInputFiles({ name: "pattern", mimeType: "text/plain", buffer });
    await click(page, "Dismiss");
    await page.locator("#generation", { hasText: /^0$/ }).waitFor();
    await page.locator("#life[data-kept]:not([data-busy])").waitFor();
    const timing = await page.evaluateHandle((last) => ({
      time: /** @type {Promise<number>} */ (new Promise((resolve) => {
        let start = 0;
        for (const type of ["keydown", "click"]) addEventListener(type, () => (start = performance.now()), true);
        const counter = /** @type {HTMLElement} */ (document.getElementById("generation"));
        new MutationObserver(() => Number(counter.textContent?.replace(",", "")) >= last && resolve(performance.now() - start)).observe(counter, { childList: true, characterData: true, subtree: true });
      })),
    }), last);
    await run();
    return timing.evaluate(({ time }) => time);
  };
  /** @type {[string, number, () => Promise<void>][]} */
  const ways = [
    ["Go to generation", last, () => goTo(page, `${last}`)],
    ["Play at 1,024 a frame", stride, () => page.locator("#speed").fill("9").then(() => click(page, "Play"))],
  ];
  for (const [name, stride, run] of ways) {
    let [ofPackage, ofPage] = [0, 0];
    for (let round = 0; round < rounds; round++) {
      ofPackage += (await inPackage(stride)) / rounds;
      ofPage += (await inPage(run)) / rounds;
      if (stride < last) await click(page, "Pause");
    }
    const ratio = ofPackage / ofPage;
    console.log(`| 4096² soup, ${name}: the page's speed over the package's (${ofPackage.toFixed(0)} ms) | ${ratio.toFixed(2)}× | ${atLeast(ratio, 0.9, "×")} |`);
  }
}

/**
 * Pans at each zoom, so that every frame is made and painted whole.
 * @param {string} name @param {Buffer} buffer @param {"original" | "trails"} [colouring]
 */
async function measureFrames(name, buffer, colouring = "original") {
  const [page, costs] = [await openLife(buffer, { "gridplay.settings": `v=1&colouring=${colouring}` }), /** @type {[number, string][]} */ ([])];
  await click(page, "Pan");
  await page.mouse.move(640, 450);
  await page.mouse.wheel(0, 400);
  for (let scale = ""; !/ ([3-9]\d):1$/.test(scale); await page.mouse.wheel(0, -100)) {
    await page.waitForTimeout(350);
    // The steps lay trails, and are over before the pan, so that the engine's time is not counted.
    for (let step = 0; colouring === "trails" && step < 8; step++) {
      await page.locator('[data-do="life.step"]').first().evaluate((/** @type {HTMLElement} */ button) => button.click());
      await page.locator("#life:not([data-busy])").waitFor();
      await page.waitForTimeout(40);
    }
    await drain(page, "frames");
    await page.mouse.down();
    for (let step = 1; step <= 8; step++) await page.mouse.move(640 + 7 * (step % 2), 450).then(() => page.waitForTimeout(40));
    await page.mouse.up();
    scale = (await page.locator("#coordinates").textContent()) ?? "";
    costs.push([median(await drain(page, "frames")), scale.split(" ").at(-1) ?? ""]);
  }
  const [cost, scale] = costs.reduce((worst, next) => (next[0] > worst[0] ? next : worst));
  report(`${name}: 1280×800 frame, slowest of ${costs.length} zooms (${scale})`, cost, 16);
}

/** @param {number} moves */
async function measureKeys(moves) {
  const page = await open("#/2048", inProgress(longGame(Game2048, moves)));
  report(`2048: start-up with a game of ${moves} moves`, await page.evaluate(() => /** @type {{probe: Probe}} */ (/** @type {unknown} */ (window)).probe.started), 100);
  const { cost, late } = await page.evaluate(async () => {
    const [table, costs] = [/** @type {HTMLElement} */ (document.getElementById("board")), /** @type {number[]} */ ([])];
    let late = 0;
    for (let move = 0; move < 160; move++) {
      const [before, start] = [table.innerHTML, performance.now()];
      dispatchEvent(new KeyboardEvent("keydown", { code: `Key${"ASDS"[move % 4]}` }));
      costs.push(performance.now() - start);
      const now = table.innerHTML;
      await new Promise(requestAnimationFrame);
      late += Number(now === before && table.innerHTML !== before);
    }
    return { cost: costs.slice(60).reduce((sum, next) => sum + next) / 100, late };
  });
  report(`2048: one key after ${moves} moves, saved and in the DOM (${late} later than the next frame)`, cost);
}

async function measureLongestGame() {
  const game = swirledGame(Game2048, 4_000_000);
  const page = await open("#/2048", inProgress(game));
  report(`2048: start-up with a game of ${game.moves.length} moves`, await page.evaluate(() => /** @type {{probe: Probe}} */ (/** @type {unknown} */ (window)).probe.started), 1500);
}

async function measureReview() {
  const [game, advisor, names] = [new Game2048({ seed: "review" }), new Advisor(), ["left", "right", "up", "down"]];
  const replay = { seed: "review", cells: game.cells(), moves: /** @type {number[]} */ ([]) };
  for (let move; replay.moves.length < 1000 && (move = advisor.bestMove(game.cells(), "fast")); game.move(move)) replay.moves.push(names.indexOf(move));
  const page = await open("#/2048", inProgress(replay));
  await click(page, "Coach");
  await drain(page, "longTasks");
  const start = performance.now();
  await click(page, "Review this game");
  await page.locator("#accuracy").waitFor();
  report(`2048: review of ${replay.moves.length} moves, from a cold advisor`, performance.now() - start, 15_000);
  reportLongTasks("2048: main-thread tasks over 50 ms in the review", (await drain(page, "longTasks")).length);
}

async function measureImport() {
  const game = longGame(Game2048, 30_000);
  const buffer = backup(Array.from({ length: 620 }, (_, at) => [`2048.game.${1000 + at}`, save({ ...game, started: 1 + at })]));
  // Given as a buffer, it would be decoded in the page, which takes longer than the import.
  const folder = mkdtempSync(join(tmpdir(), "gridplay-import-"));
  writeFileSync(join(folder, "data"), buffer);
  const page = await open("#/2048?size=8");
  await drain(page, "longTasks");
  await page.locator("#data-file").setInputFiles(join(folder, "data"));
  await page.locator("#notice-text", { hasText: /Imported|Storage/ }).waitFor();
  rmSync(folder, { recursive: true });
  await page.waitForTimeout(1000);
  const longest = async () => Math.max(0, ...(await drain(page, "longTasks")));
  report(`import of 620 games, ${(buffer.length / 1e6).toFixed(1)} MB: longest main-thread task`, await longest(), 250);
  await page.reload();
  await page.waitForTimeout(2000);
  report("2048: start-up with those games stored: longest main-thread task", await longest(), 250);
}

/** From the press of Try all until every outcome is listed. That includes starting the workers. */
async function measurePlacements() {
  const page = await openLife(Buffer.from("b2o$o2bo$bobo$2bo!"));
  await page.keyboard.press("t");
  await click(page, "Take: Glider");
  await page.locator("#position").fill("-14, -14");
  await page.keyboard.press("Enter");
  await page.waitForTimeout(500);
  const start = performance.now();
  await click(page, "Try all");
  await page.locator("#panel-placements:not([data-busy]):has(li)").waitFor();
  const [time, count] = [performance.now() - start, parseInt(await page.locator("#placement-status").innerText())];
  report(`${count} placements (at least ${atLeast(count, 500)}) of a glider against a loaf`, time, 2000);
}

const bigSoup = Buffer.from(soup({ width: 2048 }));
/** @type {Record<string, () => Promise<void>>} */
const MEASURES = {
  "pause soup": () => measureRunning("2048² soup", bigSoup, (page) => page.locator("#speed").fill("8").then(() => click(page, "Play")), "#life-play"),
  "pause leap": () => measureRunning("metacatacryst to 2^80", pattern("metacatacryst.mc"), (page) => goTo(page, "2^80"), STOP),
  collecting: measureCollecting,
  pace: () => measurePace(Buffer.from(soup({ width: 4096 }))),
  "frames soup": () => measureFrames("2048² soup", bigSoup),
  "frames trails": () => measureFrames("2048² soup with trails", bigSoup, "trails"),
  "frames galaxy": () => measureFrames("metapixel-galaxy", pattern("metapixel-galaxy.mc.gz")),
  placements: measurePlacements,
  keys: () => measureKeys(1).then(() => measureKeys(25_000)),
  longest: measureLongestGame,
  review: measureReview,
  import: measureImport,
};
console.log("| Measure | Result | Limit |\n|---|---|---|");
try {
  for (const [name, measure] of Object.entries(MEASURES)) if (new RegExp(process.argv[3] ?? "").test(name)) await measure();
} finally {
  await browser.close();
  site.close();
}
