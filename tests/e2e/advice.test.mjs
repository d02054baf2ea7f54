import assert from "node:assert/strict";
import { test } from "node:test";
import { Advisor, Game2048 } from "../../benches/lib/package.mjs";
import { inProgress } from "../../benches/lib/records.mjs";
import { board, click, open, panel, press, shows, storing, text, until } from "./support.mjs";

test("a hint compares the directions and goes when the board changes; weights load only then", async () => {
  const fetched = [];
  const page = await open("#/2048?seed=s", { before: (page) => page.on("request", (request) => fetched.push(request.url())) });
  assert.ok(!fetched.some((url) => /advisor|worker/.test(url)));
  await click(page, "Hint");
  await shows(page, "message", /Best move: (Left|Right|Up|Down)/);
  assert.match(await page.locator("#hints [data-best]").textContent(), /100%/);
  assert.ok(fetched.some((url) => url.endsWith("advisor.bin")));
  await press(page, "a s h d");
  await page.waitForTimeout(300);
  assert.ok(await page.locator("#hints").isHidden());
});

test("the heuristic serves when the weights are damaged", async () => {
  const page = await open("#/2048?seed=s", { before: (page) => page.route("**/advisor.bin", (route) => route.fulfill({ body: "nonsense" })) });
  await panel(page, "Coach");
  await click(page, "Hint");
  await shows(page, "weights", /could not be loaded/);
  await shows(page, "message", /Best move/);
});

test("autoplay runs flat out until the player moves", async () => {
  const page = await open("#/2048?seed=s");
  await panel(page, "Coach");
  await click(page, "Fast");
  await page.locator("#autoplay-pace").fill("6");
  await click(page, "Start");
  await shows(page, "score", (score) => score > 2000);
  await press(page, "a");
  const cells = await board(page);
  await page.waitForTimeout(400);
  assert.deepEqual([await board(page), await text(page, "best-label")], [cells, "Best, helped"]);
});

test("the coach warns with a reason, and lets the player go ahead", async () => {
  const cells = [1024, 512, 256, 128, 8, 16, 32, 64, 4, 2, 4, 2, 2, 2, 0, 0];
  const page = await open("", { before: storing(inProgress({ cells })) });
  await panel(page, "Coach");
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
  const worst = Number(/Move (\d+)/.exec(await page.locator("#worst-moves li").first().textContent())[1]);
  assert.ok(worst > 400, "the careless moves come first");
  await page.getByRole("button", { name: /^Retry from here/ }).first().click();
  while (replay.moves.length-- >= worst) game.undo();
  await until(() => board(page), game.cells());
});

test("a review is shown only with the game that it is of", async () => {
  const page = await open("#/2048?seed=s");
  await press(page, "a s d w");
  await panel(page, "Coach");
  await click(page, "Review this game");
  await page.locator("#accuracy").waitFor();
  await click(page, "New");
  assert.ok(await page.locator("#accuracy").isHidden());
});
