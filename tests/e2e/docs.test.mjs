// The members and addresses that the docs name and that no other browser test uses.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Advisor, Game2048, Life, slide } from "../../benches/lib/package.mjs";
import { counters } from "./life-support.mjs";
import { GLIDER, address, board, open, origin, press, rleLink, until } from "./support.mjs";

const DIRECTIONS = { L: "left", R: "right", U: "up", D: "down" };

/** The board after these moves, each given by its initial. */
function played(options, moves = "") {
  const game = new Game2048(options);
  for (const initial of moves) game.move(DIRECTIONS[initial]);
  return game.cells();
}

/** Compares only the properties that are expected. */
function assertHas(actual, expected) {
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((name) => [name, actual[name]])), expected);
}

test("the package finds its own wasm in a worker", async () => {
  const page = await open();
  await page.goto(origin);
  const script = `import("${origin}/pkg/gridplay.js").then(async ({ default: init, Game2048, Life }) => {
    await init();
    return [Life.parse("bo$2bo$3o!").identify().kind, new Game2048().cells().length];
  }).catch(String).then((result) => postMessage(result))`;
  const inWorker = (source) =>
    new Promise((resolve) => {
      const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
      worker.onmessage = (event) => resolve(event.data);
      worker.onerror = (event) => resolve(event.message);
    });
  assert.deepEqual(await page.evaluate(inWorker, script), ["spaceship", 16]);
});

test("slide goes each way, on the smallest board and with the largest tiles", () => {
  const cells = [2, 2, 0, 2, 0, 0, 0, 0, 0];
  assert.deepEqual(slide(cells, "right"), { cells: [0, 0, 4, 0, 0, 2, 0, 0, 0], gained: 4 });
  assert.deepEqual(slide(cells, "up"), { cells: [4, 2, 0, 0, 0, 0, 0, 0, 0], gained: 4 });
  assert.deepEqual(slide(cells, "down"), { cells: [0, 0, 0, 0, 0, 0, 4, 2, 0], gained: 4 });
  assert.equal(slide([2 ** 46, 2 ** 46, ...Array(62).fill(0)], "left").gained, 2 ** 47);
});

test("a Game2048 tells its seed, is won, ends, and redoes a move", () => {
  const unseeded = new Game2048();
  assert.deepEqual(played({ seed: unseeded.seed }), unseeded.cells());

  const game = new Game2048({ seed: "種", size: 3, rules: "console" });
  for (const initial of "LRLRRURUUDUDDLDLLRLRURUUDUDDLDLL") assert.equal(game.move(DIRECTIONS[initial]), true);
  const end = [8, 4, 2, 4, 32, 4, 8, 2, 8];
  assert.deepEqual([game.cells(), game.score, game.over, game.won, game.seed], [end, 72, true, false, "種"]);
  assert.deepEqual([game.redo(), game.undo(), game.over, game.redo(), game.cells()], [false, true, false, true, end]);

  const edited = new Game2048({ cells: [1024, 1024, 0, 0, 0, 0, 0, 0, 0] });
  assert.deepEqual([edited.undo(), edited.move("up"), edited.won], [false, false, false]);
  assert.deepEqual([edited.move("left"), edited.score, edited.won], [true, 2048, true]);
});

test("an Advisor finds the best move at each effort, with and without the weights", () => {
  // Right ends the game whatever tile comes, and down lines up two pairs.
  const tight = [1024, 512, 256, 128, 32, 64, 128, 16, 8, 32, 16, 8, 64, 8, 4, 0];
  for (const advisor of [new Advisor(), new Advisor(readFileSync("www/advisor.bin"))]) {
    for (const effort of ["fast", "normal", "deep"]) assert.equal(advisor.bestMove(tight, effort), "down");
    assert.equal(advisor.bestMove([8, 4, 2, 4, 2, 8, 0, 0, 0], "fast"), "down");
    assert.equal(advisor.bestMove([2, 4, 2, 4, 2, 4, 2, 4, 2], "fast"), undefined);
    advisor.free();
  }
});

test("a Life has its file's description and notes, and is written in each format", () => {
  const rle = "#CXRLE Pos=0,0 Gen=7\n#N Glider\n#O Guy\n#C One\n#C Two\nx = 3, y = 3, rule = 23/36\nbo$2bo$3o!";
  const described = { name: "Glider", author: "Guy", comments: ["One", "Two"] };
  const whole = { ...described, rule: "B36/S23", generation: 7n, population: 5n, notes: [] };
  for (const data of [rle, gzipSync(rle)]) assertHas(Life.parse(data), whole);
  for (const [format, kept] of Object.entries({ rle: whole, macrocell: whole, plaintext: described, life106: {} })) {
    const back = Life.parse(Life.parse(rle).encode(format));
    assertHas(back, kept);
    assert.deepEqual(back.cells(), [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]);
  }
  const cut = Life.parse("x = 9, y = 1, rule = B3/S23:T4,4\n9o!");
  assert.deepEqual([cut.rule, cut.population, cut.notes.map((note) => typeof note)], ["B3/S23:T4,4", 4n, ["string"]]);
});

test("a Life steps by each method, and has bounds at any distance", () => {
  for (const method of ["auto", "tiles", "hashlife"]) {
    const life = Life.parse("b2o$2o$bo!");
    life.setMethod(method);
    life.step(1103);
    assertHas(life, { generation: 1103n, population: 116n });
  }
  const glider = Life.parse(GLIDER);
  const { left, top } = glider.bounds();
  glider.step(2n ** 100n);
  assert.deepEqual(glider.bounds(), { left: left + 2n ** 98n, top: top + 2n ** 98n, width: 3n, height: 3n });
  assert.throws(() => glider.cells(), Error);
  assert.equal(Life.empty().bounds(), undefined);
});

test("a Life keeps its last good generation when memory runs out", () => {
  const life = Life.parse("x = 4, y = 3, rule = B2/S\n2obo$o2bo$b2o!");
  life.setMemoryBudget(1);
  assert.throws(() => life.step(2 ** 40), Error);
  const reached = life.generation;
  assert.ok(typeof life.memory === "number" && life.memory > 0 && life.population > 0n);
  life.setMemoryBudget(2048);
  life.step(1);
  assert.equal(life.generation, reached + 1n);
});

test("identify knows a still life, an oscillator and a pattern that dies", () => {
  const identify = (text) => Life.parse(text).identify();
  assertHas(identify("2o$2o!"), { kind: "still life", period: 1, apgcode: "xs4_33", name: "Block" });
  assertHas(identify("3o!"), { kind: "oscillator", period: 2, apgcode: "xp2_7", name: "Blinker" });
  assertHas(identify("o!"), { kind: "dies" });
});

test("a link gives any seed, size and rules, and what it leaves out is 4×4 and classic", async () => {
  const page = await open();
  const links = [
    ...[3, 4, 5, 6, 7, 8].map((size) => ({ seed: `size ${size}`, size, rules: size % 2 ? "classic" : "console" })),
    { seed: "種 & a+b=c#?" },
    { seed: "x".repeat(256), rules: "console" },
    { seed: "daily-2028-02-29", size: 5 },
  ];
  for (const options of links) {
    await page.goto(`${address}#/2048?${new URLSearchParams(options)}`);
    await until(() => board(page), played(options));
    // Sliding one way soon moves nothing, which is where the two rule sets differ.
    await press(page, "a a a a a a a a a a a a s");
    await until(() => board(page), played(options, "LLLLLLLLLLLLD"));
  }
});

test("a link opens any pattern, however it was URL-encoded", async () => {
  // Six of the cells fit. If the plus were read as a space, the torus would be 61 wide and hold all nine.
  const pattern = "x = 9, y = 1, rule = B3/S23:T6+1,4\n9o!";
  for (const [link, expected] of [
    [rleLink(pattern), ["0", "6"]],
    [`#/life?rle=${encodeURI(pattern)}`, ["0", "6"]],
    [`#/life?${new URLSearchParams({ rle: pattern })}`, ["0", "6"]],
    ["#/life?rle=xs7_2596", ["0", "7"]],
  ]) {
    const page = await open(link);
    await until(() => counters(page), expected);
  }
});
