import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Advisor, Game2048, exactChances } from "../../benches/lib/package.mjs";
import { inProgress } from "../../benches/lib/records.mjs";
import { frames } from "./frames.mjs";
import { LATE_GAME, board, click, open, openPanel, press, shows, storing, text, until } from "./support.mjs";

test("a hint compares the directions and goes when the board changes, and only autoplay needs the weights", async () => {
  const fetched = [];
  const page = await open("#/2048?seed=s", { before: (page) => page.on("request", (request) => fetched.push(request.url())) });
  assert.ok(!fetched.some((url) => /advisor|worker/.test(url)));
  await click(page, "Hint");
  await shows(page, "message", /Best move: (Left|Right|Up|Down)/);
  const { moves } = new Advisor().chances(await board(page));
  assert.match(await page.locator("#hints [data-best]").textContent(), new RegExp(` ${Math.round(100 * Math.max(...Object.values(moves)))}%`));
  await press(page, "a s h d");
  await frames(page, 20);
  assert.ok(await page.locator("#hints").isHidden());
  assert.ok(!fetched.some((url) => url.endsWith(".bin")));
  await openPanel(page, "advice");
  await click(page, "Start");
  await shows(page, "weights", /Using the trained/);
});

test("the exact solver shows its progress, can be cancelled, and gives its worker back", async () => {
  const page = await open("#/2048?position=fff0fff012111111");
  await openPanel(page, "advice");
  await page.getByText("Work out exact chances").click();
  await shows(page, "solver-limit", /20,000,000 boards/);
  await page.getByLabel("Tile to make").selectOption({ label: "256" });
  await click(page, "Solve this board");
  await until(() => page.locator("#solver-bar").evaluate((bar) => bar.value), (percent) => percent > 0);
  await click(page, "Cancel");
  await until(() => page.workers().length, 0);
  assert.ok(await page.locator("#solver-progress").isHidden());
  await page.getByLabel("Tile to make").selectOption({ label: "32" });
  await click(page, "Solve this board");
  await shows(page, "solver-chances", /^Left84.32%Right.*Up87.85%/);
  await until(() => page.workers().length, 0);
});

test("exactChances takes any shape of up to 4×4, and says what is wrong with bad input", () => {
  const { right, up, ...others } = exactChances({ cells: [2, 0, 0, 0, 0, 2], columns: 3, target: 64 });
  assert.ok(right > 0.5 && right < 1 && up > 0.5 && Object.keys(others).length === 2);
  assert.deepEqual(exactChances({ cells: new Uint32Array([64, 2, 4, 4]), locked: [0], target: 8 }), { left: 1, right: 1 });
  const cells = [2, 0, 0, 0];
  for (const [position, cause] of [[undefined, /cells must be/], [{ cells }, /target must be/], [{ cells, target: 12 }, /power of two/], [{ cells: [2, 0], target: 8 }, /give columns/], [{ cells, columns: 3, target: 8 }, /whole rows/], [{ cells, locked: [9], target: 8 }, /cell 9/], [{ cells, locked: 1, target: 8 }, /locked must be/], [{ cells: { length: 2 ** 32 }, target: 8 }, /cells must be/]]) {
    assert.throws(() => exactChances(position), cause);
  }
  const [weights, books] = ["advisor", "endgames"].map((name) => readFileSync(`www/${name}.bin`));
  assert.throws(() => new Advisor(weights, weights), /not endgame books/);
  assert.throws(() => new Advisor(undefined, books), /only beside the weights/);
  assert.equal(new Advisor(weights, books).bestMove([..."edb1ca9212000000"].map((digit) => (2 ** parseInt(digit, 16)) & ~1), "fast"), "right");
});

test("the heuristic serves when the weights are damaged", async () => {
  const page = await open(LATE_GAME, { before: (page) => page.route("**/advisor.bin", (route) => route.fulfill({ body: "nonsense" })) });
  await openPanel(page, "advice");
  await click(page, "Hint");
  await shows(page, "weights", /could not be loaded/);
  await shows(page, "message", /Best move/);
  await shows(page, "mode-help", /^The chances need a download/);
  assert.doesNotMatch(await text(page, "hint-down"), /%/);
});

test("autoplay runs flat out until the player moves", async () => {
  const page = await open("#/2048?seed=s");
  await openPanel(page, "advice");
  await click(page, "Fast");
  await page.locator("#autoplay-pace").fill("6");
  await click(page, "Start");
  await shows(page, "score", (score) => score > 2000);
  await press(page, "a");
  const cells = await board(page);
  await frames(page, 25);
  assert.deepEqual([await board(page), await text(page, "best-label")], [cells, "Best with help"]);
});

test("the coach warns with a reason, and lets the player go ahead", async () => {
  const cells = [1024, 512, 256, 128, 8, 16, 32, 64, 4, 2, 4, 2, 2, 2, 0, 0];
  const page = await open("", { before: storing(inProgress({ cells })) });
  await openPanel(page, "advice");
  await page.getByLabel("Warn me before a bad move").check();
  await press(page, "s");
  await shows(page, "message", /^Down .* is better\.$/);
  assert.deepEqual(await board(page), cells);
  await click(page, "Play it anyway");
  assert.notDeepEqual(await board(page), cells);
});

test("a review grades a game, can be cancelled, and retries from a bad move", async () => {
  const [game, advisor, names] = [new Game2048({ seed: "r" }), new Advisor(), ["left", "right", "up", "down"]];
  const replay = { seed: "r", cells: game.cells(), moves: [] };
  while (!game.over) {
    const move = replay.moves.length < 400 ? advisor.bestMove(game.cells(), "fast") : names[[0, 2, 1, 3][(replay.moves.length + game.score) % 4]];
    replay.moves.push(names.indexOf([move, ...names].find((name) => game.move(name))));
  }
  const page = await open("", { before: storing(inProgress(replay)) });
  await click(page, "Review");
  await click(page, "Cancel");
  assert.ok(await page.locator("#review-progress").isHidden());
  await click(page, "Review this game");
  await shows(page, "accuracy", new RegExp(`Accuracy \\d+% over ${replay.moves.length} moves`), 90);
  const worst = Number(/Move (\d+)/.exec(await text(page, "moment-reason"))[1]);
  assert.ok(worst > 400, "the game turned on a careless move");
  await page.getByRole("button", { name: /^Retry from here/ }).click();
  while (replay.moves.length-- >= worst) game.undo();
  await until(() => board(page), game.cells());
});

test("a review is shown only with the game that it is of", async () => {
  const page = await open("#/2048?seed=s");
  await press(page, "a s d w");
  await openPanel(page, "advice");
  await click(page, "Review this game");
  await page.locator("#accuracy").waitFor();
  await click(page, "New game");
  assert.ok(await page.locator("#accuracy").isHidden());
});

test("by touch, the end card leads to a review, which is kept and becomes puzzles", async () => {
  const [game, names] = [new Game2048({ seed: "puzzles" }), ["left", "right", "up", "down"]];
  const [replay, steps] = [{ seed: "puzzles", cells: game.cells(), moves: [] }, []];
  while (!game.over) {
    const cells = game.cells();
    const move = [names[[0, 3, 1, 2][steps.length % 4]], ...names].find((name) => game.move(name));
    steps.push({ cells, move });
    replay.moves.push(names.indexOf(move));
  }
  const advisor = new Advisor();
  const page = await open("", { viewport: { width: 360, height: 740 }, hasTouch: true, before: storing(inProgress(replay)) });
  const tap = (name) => page.getByRole("button", { name, exact: true }).tap();
  await tap("Review");
  const accuracy = `Accuracy ${Math.round(advisor.review(steps).accuracy)}% over ${steps.length} moves`;
  await shows(page, "accuracy", accuracy);
  const [played, better] = await Promise.all(["#played-board", "#better-board"].map((list) => page.locator(list).boundingBox()));
  assert.ok(played.y === better.y && played.x + played.width < better.x && played.y + played.height <= 740, "side by side, and in view");
  assert.equal(await page.locator("#played-board .tile").count(), 16);

  await page.reload();
  await openPanel(page, "advice");
  await shows(page, "accuracy", accuracy);
  await tap("Solve");
  await shows(page, "game-kind", "Puzzle");
  for (let left = 4; left > 0; left--) {
    await shows(page, "mode-help", new RegExp(`${left} moves? left`));
    const [best] = Object.entries(advisor.chances(await board(page)).moves).toSorted((a, b) => b[1] - a[1])[0];
    await press(page, "adws"[names.indexOf(best)]);
  }
  await shows(page, "message", /^Solved!/);
  await tap("Next");
  await shows(page, "message", /Find a good move/);
  await tap("Close");
  assert.deepEqual(await board(page), game.cells());
});

test("the exported coach refuses bad input, and names the step", () => {
  const [advisor, cells] = [new Advisor(), [2, 2, 0, 0, 0, 0, 0, 0, 0]];
  assert.deepEqual([advisor.chances(cells).target, Object.keys(advisor.chances(cells).moves)], [256, ["left", "right", "down"]]);
  assert.deepEqual(advisor.review([]), { accuracy: 100, moves: [] });
  const tidy = [512, 256, 128, 64, 4, 8, 16, 32, 2, 4, 2, 4, 2, 2, 0, 0];
  assert.equal(advisor.review([{ cells: Uint16Array.from(tidy), move: "down" }]).moves[0].reason, "leaves-corner");
  for (const [steps, cause] of [
    [undefined, /array of/],
    [{ length: 1e9 }, /at most 100000/],
    [[{ cells, move: "left" }, null], /step 1: cells must be/],
    [[{ cells, move: "north" }], /step 0: the move must be/],
    [[{ cells: [3, ...cells.slice(1)], move: "up" }], /step 0: cell 0/],
  ]) {
    assert.throws(() => advisor.review(steps), cause);
  }
  assert.throws(() => advisor.chances([2, 2]), /not 2/);
});
