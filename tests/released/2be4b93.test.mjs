// Frozen: never edit this file. It is a user's program and bookmarks, written against release 2be4b93, and uses all
// that the release documents. If it stops passing, the change that caused that would break users too.
//
// Of the page it knows only this: 2048's board is the one visible table, with the tiles' values as its cells' text;
// W, A, S, D and the arrows slide; Life's counters are #generation and #population; its field is the largest canvas.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { gzipSync } from "node:zlib";
import { launch, serve } from "../../benches/lib/site.mjs";
import init, { Advisor, Game2048, Life, slide } from "../../pkg/gridplay.js";

const PKG = fileURLToPath(new URL("../../pkg", import.meta.url));
const DIST = process.env.DIST ?? fileURLToPath(new URL("../../dist", import.meta.url));
const WASM = readFileSync(join(PKG, "gridplay_bg.wasm"));

const GLIDER = "bo$2bo$3o!";
const GLIDER_CELLS = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]];
const R_PENTOMINO = "b2o$2o$bo!";
const DIRECTIONS = { L: "left", R: "right", U: "up", D: "down" };
const REPLAY = "#/2048?replay=AQZmcm96ZW4BGQEAAAAAAAAAAAAAAAAAAAAAAAAAAQAAAAAHApwcu_ALWA";
const SHARE =
  "#/life?share=AYCARP__OwAAAAAAADhAYB-LCAAAAAAAAP8BSQC2_yNDWFJMRSBQb3M9NywtOSBHZW49MTIKI04gRnJvemVuCnggPSAzLCB5ID0gMywgcnVsZSA9IEIzNi9TMjMKYm8kMmJvJDNvIQpEwYP_SQAAAOnlaoY";

await init({ module_or_path: WASM });
const site = await serve({ "/games/gridplay/": DIST, "/pkg/": PKG });
const browser = await launch();
const ADDRESS = `${site.origin}/games/gridplay/`;

const faults = [];
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(faults.splice(0), [], "the page throws nothing");
});
after(async () => {
  await browser.close();
  site.close();
});

/** The board after these moves, each given by its initial. */
function played(options, moves = "") {
  const game = new Game2048(options);
  for (const initial of moves) game.move(DIRECTIONS[initial]);
  return game.cells();
}

/** A result may gain properties, so only those expected are compared. */
function assertHas(actual, expected) {
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((name) => [name, actual[name]])), expected);
}

test("the package starts from every kind of source", async () => {
  let copies = 0;
  const unstarted = () => import(`../../pkg/gridplay.js?copy=${copies++}`);
  const assertStarted = (copy, output) => {
    assert.ok(output.memory instanceof WebAssembly.Memory);
    assert.equal(copy.Life.parse(GLIDER).population, 5n);
  };
  const url = `${site.origin}/pkg/gridplay_bg.wasm`;
  const local = [WASM, new Uint8Array(WASM).buffer, new WebAssembly.Module(WASM)];
  for (const source of [...local, url, new URL(url), new Request(url), await fetch(url), fetch(url)]) {
    const copy = await unstarted();
    assertStarted(copy, await copy.default({ module_or_path: source }));
  }
  for (const source of local) {
    const copy = await unstarted();
    assertStarted(copy, copy.initSync({ module: source }));
  }
  // The types allow a bare source too, as deprecated.
  const [bare, bareSync] = [await unstarted(), await unstarted()];
  assertStarted(bare, await bare.default(WASM));
  assertStarted(bareSync, bareSync.initSync(WASM));
});

test("the package finds its own wasm in a page and in a worker", async () => {
  const page = await browser.newPage();
  await page.goto(site.origin);
  const script = `import("${site.origin}/pkg/gridplay.js").then(async (gridplay) => {
    await gridplay.default();
    return [gridplay.Life.parse("${GLIDER}").identify().kind, new gridplay.Game2048().cells().length];
  })`;
  assert.deepEqual(await page.evaluate(script), ["spaceship", 16]);
  const inWorker = (source) =>
    new Promise((resolve) => {
      const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
      worker.onmessage = (event) => resolve(event.data);
      worker.onerror = (event) => resolve(event.message);
    });
  assert.deepEqual(await page.evaluate(inWorker, `${script}.catch(String).then((result) => postMessage(result))`), ["spaceship", 16]);
});

test("the package keeps its name and its named types", () => {
  assert.equal(JSON.parse(readFileSync(join(PKG, "package.json"), "utf8")).name, "gridplay");
  const types = readFileSync(join(PKG, "gridplay.d.ts"), "utf8");
  for (const name of ["Direction", "Format", "Game2048Options", "Identity", "InitInput", "InitOutput", "SyncInitInput"]) {
    assert.match(types, new RegExp(`export (type|interface) ${name}\\b`));
  }
});

test("slide", () => {
  const cells = [2, 2, 0, 2, 0, 0, 0, 0, 0];
  for (const given of [cells, Uint32Array.from(cells), Float64Array.from(cells), { ...cells, length: 9 }]) {
    assertHas(slide(given, "left"), { cells: [4, 0, 0, 2, 0, 0, 0, 0, 0], gained: 4 });
  }
  assertHas(slide(cells, "right"), { cells: [0, 0, 4, 0, 0, 2, 0, 0, 0], gained: 4 });
  assertHas(slide(cells, "up"), { cells: [4, 2, 0, 0, 0, 0, 0, 0, 0], gained: 4 });
  assertHas(slide(cells, "down"), { cells: [0, 0, 0, 0, 0, 0, 4, 2, 0], gained: 4 });
  assert.equal(slide([2 ** 46, 2 ** 46, ...Array(62).fill(0)], "left").gained, 2 ** 47);
});

test("Game2048", () => {
  for (const game of [new Game2048(), new Game2048({}), new Game2048(null), new Game2048(undefined)]) {
    assert.deepEqual([game.cells().length, game.cells().filter(Boolean).length, game.score], [16, 2, 0]);
    assert.deepEqual(played({ seed: game.seed }), game.cells());
  }
  for (const size of [3, 4, 5, 6, 7, 8]) assert.equal(played({ size }).length, size * size);
  assert.deepEqual(played({ seed: "gridplay" }), [2, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);

  const game = new Game2048({ seed: "種", size: 3, rules: "console" });
  for (const initial of "LRLRRURUUDUDDLDLLRLRURUUDUDDLDLL") assert.equal(game.move(DIRECTIONS[initial]), true);
  const end = [8, 4, 2, 4, 32, 4, 8, 2, 8];
  assert.deepEqual([game.cells(), game.score, game.over, game.won, game.seed], [end, 72, true, false, "種"]);
  assert.deepEqual([game.redo(), game.undo(), game.over, game.redo(), game.cells()], [false, true, false, true, end]);

  const cells = [1024, 1024, 0, 0, 0, 0, 0, 0, 0];
  for (const options of [{ cells }, { cells: Uint16Array.from(cells), size: 3, rules: "classic", seed: "" }]) {
    const edited = new Game2048(options);
    assert.deepEqual([edited.cells(), edited.undo(), edited.move("up"), edited.won], [cells, false, false, false]);
    assert.deepEqual([edited.move("left"), edited.score, edited.won], [true, 2048, true]);
  }
});

test("Advisor", () => {
  const weights = readFileSync(join(DIST, "advisor.bin"));
  // Right ends the game whatever tile comes, and down lines up two pairs.
  const tight = [1024, 512, 256, 128, 32, 64, 128, 16, 8, 32, 16, 8, 64, 8, 4, 0];
  for (const advisor of [new Advisor(), new Advisor(null), new Advisor(weights)]) {
    for (const effort of ["fast", "normal", "deep"]) assert.equal(advisor.bestMove(tight, effort), "down");
    assert.equal(advisor.bestMove(Uint8Array.of(8, 4, 2, 4, 2, 8, 0, 0, 0), "fast"), "down");
    assert.equal(advisor.bestMove([2, 4, 2, 4, 2, 4, 2, 4, 2], "fast"), undefined);
    advisor.free();
  }
});

test("Life reads and writes", () => {
  const rle = `#CXRLE Pos=0,0 Gen=7\n#N Glider\n#O Guy\n#C One\n#C Two\nx = 3, y = 3, rule = 23/36\n${GLIDER}`;
  const described = { name: "Glider", author: "Guy", comments: ["One", "Two"] };
  const whole = { ...described, rule: "B36/S23", generation: 7n, population: 5n, notes: [] };
  for (const data of [rle, new TextEncoder().encode(rle), gzipSync(rle)]) assertHas(Life.parse(data), whole);
  for (const [format, kept] of Object.entries({ rle: whole, macrocell: whole, plaintext: described, life106: {} })) {
    const back = Life.parse(Life.parse(rle).encode(format));
    assertHas(back, kept);
    assert.deepEqual(back.cells(), GLIDER_CELLS);
  }
  for (const text of [".O\n..O\nOOO\n", "#Life 1.05\n#P 0 0\n.*\n..*\n***\n", "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n"]) {
    assert.deepEqual(Life.parse(text).cells(), GLIDER_CELLS);
  }
  assertHas(Life.parse("xq4_153"), { population: 5n, rule: "B3/S23", name: "", author: "", comments: [] });
  const cut = Life.parse("x = 9, y = 1, rule = B3/S23:T4,4\n9o!");
  assert.deepEqual([cut.rule, cut.population, cut.notes.map((note) => typeof note)], ["B3/S23:T4,4", 4n, ["string"]]);
});

test("Life steps", () => {
  for (const method of ["auto", "tiles", "hashlife"]) {
    const life = Life.parse(R_PENTOMINO);
    life.setMethod(method);
    life.step(0);
    life.step(1000);
    life.step(103n);
    assertHas(life, { generation: 1103n, population: 116n });
  }
  const glider = Life.parse(GLIDER);
  glider.step(2n ** 100n);
  assertHas(glider.bounds(), { left: 2n ** 98n, top: 2n ** 98n, width: 3n, height: 3n });
  assert.throws(() => glider.cells(), Error);
  assert.equal(Life.parse("x = 0, y = 0\n!").bounds(), undefined);
});

test("Life keeps its last good generation when memory runs out", () => {
  const life = Life.parse("x = 4, y = 3, rule = B2/S\n2obo$o2bo$b2o!");
  life.setMemoryBudget(1);
  assert.throws(() => life.step(2 ** 40), Error);
  const reached = life.generation;
  assert.ok(typeof life.memory === "number" && life.memory > 0 && life.population > 0n);
  life.setMemoryBudget(2048);
  life.step(1);
  assert.equal(life.generation, reached + 1n);
});

test("Life identifies and counts", () => {
  const identify = (text) => Life.parse(text).identify();
  assertHas(identify(GLIDER), { kind: "spaceship", period: 4, dx: 1, dy: 1, apgcode: "xq4_153", name: "Glider" });
  assertHas(identify("2o$2o!"), { kind: "still life", period: 1, apgcode: "xs4_33", name: "Block" });
  assertHas(identify("3o!"), { kind: "oscillator", period: 2, apgcode: "xp2_7", name: "Blinker" });
  assertHas(identify("o!"), { kind: "dies" });
  assertHas(identify("2o$o!"), { kind: "unknown" });
  const life = Life.parse(R_PENTOMINO);
  assert.throws(() => life.census(), Error);
  life.step(1103);
  assert.deepEqual(life.census(), { xs4_33: 8, xq4_153: 6, xs6_696: 4, xp2_7: 4, xs5_253: 1, xs6_356: 1, xs7_2596: 1 });
});

test("bad input throws an Error and leaves the object as it was", () => {
  const [game, life, advisor] = [new Game2048({ seed: "s" }), Life.parse(GLIDER), new Advisor()];
  for (const call of [
    () => slide([2, 2], "left"),
    () => slide(Array(16).fill(3), "left"),
    () => new Game2048({ size: 0 }),
    () => new Game2048({ rules: "no such rules" }),
    () => new Advisor(Uint8Array.of(1, 2, 3)),
    () => Life.parse(""),
    () => game.move("nowhere"),
    () => advisor.bestMove(game.cells(), "no such effort"),
    () => life.step(0.5),
    () => life.encode("no such format"),
    () => life.setMethod("no such method"),
    () => life.setMemoryBudget(-1),
  ]) {
    assert.throws(call, (error) => error instanceof Error && !(error instanceof WebAssembly.RuntimeError), `${call}`);
  }
  assert.deepEqual([game.cells(), life.cells(), life.generation], [played({ seed: "s" }), GLIDER_CELLS, 0n]);
});

test("each object can be freed or disposed of", () => {
  for (const make of [() => new Game2048(), () => new Advisor(), () => Life.parse(GLIDER)]) {
    make().free();
    if (Symbol.dispose) make()[Symbol.dispose]();
  }
});

/** A first visit. */
async function open(fragment) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, locale: "en-GB", reducedMotion: "no-preference", serviceWorkers: "block" });
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.stack || error.message));
  await page.goto(ADDRESS + fragment);
  return page;
}

/** Screens load when they like, so each reading is awaited until it equals a value or passes a test. */
async function until(read, expected) {
  const matches = typeof expected === "function" ? expected : (value) => isDeepStrictEqual(value, expected);
  const deadline = Date.now() + 60_000;
  for (;;) {
    const value = await read();
    if (matches(value)) return value;
    if (Date.now() > deadline) assert.fail(`${JSON.stringify(value)} never became ${expected}`);
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}

const numbers = async (locator) => (await locator.allTextContents()).map((text) => Number(text.replace(/\D/g, "")));
const boardIs = (page, expected) => until(() => numbers(page.locator("table:visible td")), expected);
const isNewBoard = (size) => (cells) => cells.length === size * size && cells.filter(Boolean).length === 2;

function countersAre(page, expected) {
  const counter = (id) => numbers(page.locator(`#${id}:visible`));
  return until(async () => [...(await counter("generation")), ...(await counter("population"))], expected);
}

async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

test("#/2048 deals a game, with a size if one is given", async () => {
  await boardIs(await open("#/2048"), isNewBoard(4));
  await boardIs(await open("#/2048?size=6"), isNewBoard(6));
});

test("a seeded link is played by letters and arrows, and goes on where it was", async () => {
  const page = await open("#/2048?seed=gridplay");
  await boardIs(page, played({ seed: "gridplay" }));
  await press(page, "a s d w ArrowLeft ArrowDown ArrowRight ArrowUp");
  const begun = played({ seed: "gridplay" }, "LDRULDRU");
  await boardIs(page, begun);
  await page.goto(`${ADDRESS}#/2048?seed=other`);
  await boardIs(page, played({ seed: "other" }));
  await page.goto("about:blank");
  await page.goto(`${ADDRESS}#/2048?seed=gridplay`);
  await boardIs(page, begun);
});

test("a link gives any seed, size and rules, and what it leaves out is 4×4 and classic", async () => {
  const page = await open("");
  const links = [
    ...[3, 4, 5, 6, 7, 8].map((size) => ({ seed: `size ${size}`, size, rules: size % 2 ? "classic" : "console" })),
    { seed: "種 & a+b=c#?" },
    { seed: "x".repeat(256), rules: "console" },
    { seed: "daily-2028-02-29", size: 5 },
  ];
  for (const options of links) {
    await page.goto(`${ADDRESS}#/2048?${new URLSearchParams(options)}`);
    await boardIs(page, played(options));
    // Sliding one way soon moves nothing, which is where the two rule sets differ.
    await press(page, "a a a a a a a a a a a a s");
    await boardIs(page, played(options, "LLLLLLLLLLLLD"));
  }
});

test("a link chooses the look", async () => {
  const lookOf = async (option) => {
    const page = await open(`#/2048?seed=s&size=4&rules=console${option}`);
    await boardIs(page, played({ seed: "s", rules: "console" }));
    const styles = (cells) => cells.flatMap((cell) => [cell, ...cell.querySelectorAll("*")]).map((element) => getComputedStyle(element)).map((style) => `${style.fontFamily} ${style.color} ${style.backgroundColor}`);
    return () => page.locator("table:visible td").evaluateAll(styles);
  };
  const looks = [await lookOf(""), await lookOf("&look=tiles"), await lookOf("&look=console")];
  await until(
    () => Promise.all(looks.map((look) => look())),
    ([usual, tiles, terminal]) => isDeepStrictEqual(usual, tiles) && !isDeepStrictEqual(tiles, terminal),
  );
});

test("a replay link plays its game to the end", async () => {
  const options = { seed: "frozen", size: 5, rules: "console" };
  assert.deepEqual(played(options, "LDRULD"), [0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 4, 8, 0, 2, 0]);
  await boardIs(await open(REPLAY), played(options, "LDRULDR"));
});

test("#/life shows a field with a scene on it, and the address moves between the screens", async () => {
  const page = await open("#/life");
  await countersAre(page, ([, population]) => population > 0);
  const areas = (canvases) => canvases.map((canvas) => canvas.clientWidth * canvas.clientHeight);
  await until(() => page.locator("canvas:visible").evaluateAll(areas), (found) => Math.max(...found) > 400 * 300);
  await page.goto(`${ADDRESS}#/2048`);
  await boardIs(page, isNewBoard(4));
  await page.goto(`${ADDRESS}#/life?rle=${encodeURIComponent("2o$2o!")}`);
  await countersAre(page, ([, population]) => population === 4);
});

test("#/life?rle= opens a pattern, however it was URL-encoded", async () => {
  // Six of the cells fit. If the plus were read as a space, the torus would be 61 wide and hold all nine.
  const pattern = "x = 9, y = 1, rule = B3/S23:T6+1,4\n9o!";
  for (const query of [`rle=${encodeURIComponent(pattern)}`, `rle=${encodeURI(pattern)}`, new URLSearchParams({ rle: pattern })]) {
    await countersAre(await open(`#/life?${query}`), [0, 6]);
  }
  await countersAre(await open(`#/life?rle=${encodeURIComponent(`#CXRLE Pos=7,9 Gen=1234\nx = 3, y = 3\n${GLIDER}`)}`), [1234, 5]);
  await countersAre(await open("#/life?rle=xs7_2596"), [0, 7]);
});

test("#/life?share= opens its pattern at its generation", async () => {
  await countersAre(await open(SHARE), [12, 5]);
});
