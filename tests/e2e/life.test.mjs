import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Life } from "../../benches/lib/package.mjs";
import { soup } from "../../benches/lib/soup.mjs";
import { frames, watchFrames } from "./frames.mjs";
import { FLASHING, STILL, at, atRest, cells, colours, drag, kept, openPattern, reload } from "./life-support.mjs";
import { GLIDER, PHONE, address, click, clipboard, download, field, open, openPanel, paste, press, ready, rleLink, shows, submit, text, touch, until, upload } from "./support.mjs";

const GUN = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
const [GREEN, RED, BLUE] = [0x5ee6a8, 0xff8577, 0x6ea8ff];

test("the opening scene shows all blue, waits, then runs in four states", async () => {
  const recordGenerations = () => {
    window.shown = [];
    const paint = CanvasRenderingContext2D.prototype.putImageData;
    CanvasRenderingContext2D.prototype.putImageData = function (image, ...rest) {
      window.shown.push({ time: performance.now(), generation: document.getElementById("generation").textContent, population: document.getElementById("population").textContent, green: new Uint32Array(image.data.slice().buffer).includes(0xffa8e65e) });
      paint.call(this, image, ...rest);
    };
  };
  const page = await open("#/life", { before: (page) => page.addInitScript(recordGenerations) });
  await shows(page, "generation", (generation) => generation > 11);
  const shown = await page.evaluate(() => window.shown);
  const at = (generation) => shown.find((frame) => frame.generation === `${generation}`);
  assert.deepEqual([at(0).population, at(0).green, at(1).population, at(1).green], ["95", false, "90", true]);
  assert.ok(at(1).time - at(0).time >= 1000 && at(11).time - at(0).time >= 2000, "no sooner than the original");
  const seen = await colours(page);
  assert.ok([GREEN, RED, BLUE].every((colour) => seen.includes(colour)));
});

test("the canvas is sharp at an odd pixel ratio, a resize loses no cells, and a paused page asks for no frames", async () => {
  const page = await open("#/life", { ...STILL, deviceScaleFactor: 1.25, before: (page) => page.clock.install() });
  assert.equal(await page.locator("#field").evaluate((canvas) => canvas.width), 1600);
  await until(() => colours(page), (seen) => [GREEN, RED, BLUE].every((colour) => seen.includes(colour)));
  await click(page, "Random");
  const population = await shows(page, "population", (count) => count !== "95");
  await page.setViewportSize({ width: 400, height: 500 });
  await until(() => page.locator("#field").evaluate((canvas) => canvas.width), 500);
  await ready(page);
  assert.equal(await text(page, "population"), population);
  // The new view is stored up to three seconds later.
  await page.clock.fastForward(4000);
  await kept(page);
  await atRest(page);
  await page.evaluate(watchFrames);
  await frames(page, 36);
  assert.equal(await page.evaluate(() => window.asked), undefined);
});

test("step, back, reset, clear, undo and redo", async () => {
  const page = await open("#/life", STILL);
  for (const [button, generation, population] of [["Step", "1", "90"], ["Back", "0", "95"], ["Step", "1", "90"], ["Clear", "0", "0"], ["Undo", "1", "90"], ["Reset", "0", "95"], ["Undo", "1", "90"], ["Redo", "0", "95"]]) {
    await click(page, button);
    await until(async () => [await text(page, "generation"), await text(page, "population")], [generation, population]);
  }
});

test("a fast stroke has no gaps and is one undo; patterns and snakes come from the library", async () => {
  const page = await open("#/life", STILL);
  await click(page, "Clear");
  await shows(page, "population", "0");
  await drag(page, [105, 400], [905, 470]);
  await shows(page, "population", "51");
  await click(page, "Undo");
  await shows(page, "population", "0");
  await click(page, "Library");
  await page.getByLabel("Search the library").fill("nebula");
  await click(page, "Place: Kok's galaxy");
  await page.locator("#selection-bar[data-piece]").waitFor();
  await page.mouse.click(8, 300);
  await shows(page, "population", "48");
  await page.getByLabel("Search the library").fill("snake");
  await click(page, "Length…: Snake");
  await submit(page, "Extra length", "9");
  await click(page, "Place");
  await shows(page, "population", "63");
});

test("collide two gliders, step back, shift one by a cell and run again", async () => {
  const start = "bo$2bo$3o9$10b3o$10bo$11bo!";
  const page = await openPattern(start);
  await click(page, "Time");
  await submit(page, "Go to generation", "200");
  await shows(page, "generation", "200");
  const first = await cells(page);
  await click(page, "Back");
  await shows(page, "generation", "199");
  await page.locator("#life-timeline").fill("0");
  await shows(page, "generation", "0");
  for (const name of ["Time", "Select"]) await click(page, name);
  await drag(page, [120, 260], await at(page, 0, 0));
  await press(page, "m ArrowRight Enter Escape");
  await click(page, "Time");
  await submit(page, "Go to generation", "200");
  await shows(page, "generation", "200");
  const expected = Life.parse("2bo$3bo$b3o9$10b3o$10bo$11bo!");
  expected.step(200);
  assert.deepEqual(await cells(page), expected.cells());
  assert.notDeepEqual(first, expected.cells());
});

test("paste a spaceship, see it first, identify it, turn it, and cut it as RLE", async () => {
  const page = await openPattern("2o$2o!");
  await paste(page, "Look:\r\nx = 5, y = 4\r\nbo2bo$o$o3bo$4o!");
  await until(() => colours(page), (seen) => seen.includes(0xffd75e));
  assert.equal(await text(page, "population"), "4");
  await page.mouse.click(200, 300);
  await shows(page, "population", "13");
  await click(page, "Select");
  await drag(page, [60, 180], [360, 430]);
  await click(page, "Identify");
  await shows(page, "finding-summary", "Lightweight spaceship · Spaceship, period 4, c/2 orthogonal");
  assert.equal(await text(page, "finding-apgcode"), "xq4_6frc");
  await click(page, "Rotate");
  await click(page, "Cut");
  await until(() => clipboard(page), /x = 4, y = 5, rule = B3\/S23\n3o\$o2bo\$o\$o\$bobo!/);
  await shows(page, "population", "4");
});

test("send the gun to generation 10^9, fit, and zoom back in to cells", async () => {
  const page = await openPattern(GUN);
  await click(page, "Time");
  await submit(page, "Go to generation", "1e9");
  await shows(page, "generation", "1,000,000,000");
  assert.equal(await text(page, "population"), "166,666,713");
  await click(page, "Fit");
  await page.mouse.move(...(await at(page, 30, 0)));
  await shows(page, "coordinates", /1:2\^19/);
  for (let turn = 0; turn < 12; turn++) await page.mouse.wheel(0, -400);
  await shows(page, "coordinates", / \d\d:1$/);
  await until(() => colours(page), (seen) => [GREEN, RED, BLUE].every((colour) => seen.includes(colour)));
});

test("draw and pinch on a phone", async () => {
  const page = await open("#/life", { ...PHONE, ...STILL });
  await touch(page, [[[50, 400]], [[150, 400]]]);
  const drawn = await shows(page, "population", (count) => count > 100);
  await touch(page, [[[160, 300]], [[160, 300], [200, 300]], [[130, 300], [230, 300]], [[100, 300], [260, 300]]]);
  await shows(page, "coordinates", / 24:1$/);
  await shows(page, "population", drawn);
});

test("draw with the keyboard alone", async () => {
  const page = await openPattern("x = 0, y = 0\n!");
  await press(page, "ArrowRight Enter ArrowRight Enter ArrowRight Enter");
  const [x, y] = /^x (-?\d+), y (-?\d+): live$/.exec(await text(page, "announcement")).slice(1).map(Number);
  await press(page, ". i");
  await shows(page, "finding-summary", /^Blinker/);
  assert.deepEqual(await cells(page), [-1, 0, 1].map((dy) => [x - 1, y + dy]));
});

test("save, reload and reopen; rename and delete", async () => {
  const page = await openPattern(GLIDER.replace("B3/S23", "B36/S23"));
  await click(page, "Library");
  await submit(page, "Name for the field or selection", "Mine");
  await shows(page, "notice-text", /Saved/);
  await click(page, "Step");
  await shows(page, "generation", "1");
  const stepped = await field(page);
  await reload(page);
  assert.equal(await field(page), stepped);
  await openPanel(page, "library");
  await click(page, "Rename: Mine");
  await submit(page, "Name", "Ours");
  await click(page, "Open: Ours");
  await shows(page, "generation", "0");
  await click(page, "Delete: Ours");
  await until(() => page.getByText("Ours", { exact: true }).count(), 0);
});

test("the R-pentomino settles, with a census and a graph", async () => {
  const page = await openPattern("b2o$2o$bo!");
  await openPanel(page, "study");
  await click(page, "Run until settled");
  await shows(page, "finding-summary", "Settled after 1,103 generations. Objects: 25.");
  assert.deepEqual((await page.locator("#census .row-title").allTextContents()).slice(0, 2), ["8 × Block", "6 × Glider"]);
  await shows(page, "generation", "1,103");
  await until(async () => (await page.locator("#population-line").getAttribute("points")).split(" ").length, (count) => count > 250);
  assert.deepEqual(await page.locator(".graph .along span").allTextContents(), ["0", "551", "1,103"]);
});

test("a bad pattern says why and leaves the field alone; a good one can be undone", async () => {
  const page = await open("#/life", STILL);
  await paste(page, "x = 3, y = 1\no2ko!");
  await shows(page, "notice-text", /line 2, column 3: unexpected character 'k'/);
  assert.equal(await text(page, "population"), "95");
  await upload(page, "pattern-file", gzipSync("x = 9, y = 1, rule = B3/S23:T4,4\n9o!"));
  await shows(page, "notice-text", /cut off: 5/);
  await shows(page, "population", "4");
  await page.evaluate((pattern) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([pattern], "anything.png"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, GLIDER);
  await shows(page, "population", "5");
  await press(page, "Control+z Control+z");
  await shows(page, "population", "95");
});

test("markup in a name or comment stays text, and Shift JIS is read", async () => {
  const markup = `<img src=x onerror="document.title='run'"><b>bold</b>`;
  const page = await open(rleLink(`#N ${markup}\n#O ${markup}\n#C ${markup}\n${GLIDER}`));
  await shows(page, "notice-text", (notice) => notice.includes(markup));
  await openPanel(page, "view");
  for (const id of ["about-name", "about-author", "about-comments"]) assert.equal(await text(page, id), markup);
  assert.deepEqual([await page.locator("img, #about b").count(), await page.title()], [0, "Gridplay"]);
  await upload(page, "pattern-file", Buffer.from(`#N \x83\x89\x83\x43\x83\x74\n${GLIDER}`, "latin1"));
  await shows(page, "about-name", "ライフ");
});

test("a link holds pattern, rule, generation and view; a large pattern is offered as a file", async () => {
  const page = await openPattern("#CXRLE Pos=7,9 Gen=12345678901234567890\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!");
  await openPanel(page, "file");
  await click(page, "Zoom out");
  await page.mouse.move(...(await at(page, 14, 14)));
  const place = await shows(page, "coordinates", /12:1$/);
  await atRest(page);
  await click(page, "Copy a link to this view");
  const friend = await open((await until(() => clipboard(page), /share=/)).slice(address.length));
  await shows(friend, "population", "5");
  assert.equal(await field(friend), await field(page));
  await friend.mouse.move(...(await at(page, 14, 14)));
  await shows(friend, "coordinates", place);
  await page.getByLabel("Kind of picture").selectOption("view");
  assert.equal((await download(page, "Save the picture")).toString("latin1", 1, 4), "PNG");
  await upload(page, "pattern-file", soup({ width: 400 }));
  await shows(page, "generation", "0");
  await click(page, "Copy a link to this view");
  await shows(page, "notice-text", /too large for a link/);
});

test("rule and shape can be chosen, and a flashing field is slowed", async () => {
  const page = await open("#/life", STILL);
  await openPanel(page, "rule");
  await submit(page, "Any rule, or its name", "JvN29");
  await shows(page, "notice-text", /JvN29/);
  await submit(page, "Any rule, or its name", "b1234/s");
  await page.getByLabel("Shape", { exact: true }).selectOption("klein");
  await page.getByLabel("Width").fill("100");
  await submit(page, "Height", "60");
  await shows(page, "current-rule", "B1234/S:K100*,60");
  await page.goto(address + rleLink(FLASHING));
  await shows(page, "current-rule", "B36/S:T60,36");
  await click(page, "Play");
  await shows(page, "notice-text", /flashing/);
});

test("a long leap shows progress and can be cancelled", async () => {
  const page = await openPattern("x = 4, y = 3, rule = B2/S\n2obo$o2bo$b2o!");
  await click(page, "Time");
  await submit(page, "Go to generation", "2^40");
  await page.locator("#life-progress").getByRole("button").click();
  await ready(page);
  assert.notEqual(await text(page, "generation"), "0");
});

test("a worker that dies restarts from the last good state", async () => {
  const page = await openPattern(GLIDER);
  await click(page, "Step");
  await shows(page, "generation", "1");
  const before = await field(page);
  await page.workers()[0].evaluate(() => setTimeout(() => { throw new Error("as a trap would"); }));
  await shows(page, "notice-text", /restarted from the last good state/);
  await ready(page);
  assert.equal(await field(page), before);
});

test("copy and paste need no keyboard", async () => {
  const page = await open(rleLink(GLIDER), PHONE);
  await shows(page, "population", "5");
  for (const name of ["Dismiss", "Select", "Select all", "Cut"]) await click(page, name);
  await until(() => clipboard(page), /bo\$2bo\$3o!/);
  await shows(page, "population", "0");
  for (const name of ["Cancel", "Paste", "Place"]) await click(page, name);
  await shows(page, "population", "5");
});

test("a bad size is refused in words, and does not block a shape that needs none", async () => {
  const page = await open(rleLink(GLIDER));
  await shows(page, "population", "5");
  await openPanel(page, "rule");
  await page.locator("#grid-shape").selectOption("plane");
  await submit(page, "Width", "-1");
  await shows(page, "notice-text", /is not valid/);
  await page.locator("#grid-shape").selectOption("fitted");
  await click(page, "Set shape");
  await shows(page, "current-rule", /:T/);
});

const macrocell = (leaf, quarters, depth) => `[M2]\n${leaf}\n${Array.from({ length: depth - 3 }, (_, at) => `${at + 4} ${quarters.replaceAll("n", at + 1)}\n`).join("")}`;

test("small patterns that stand for very much get their result or a refusal, and the worker lives on", async () => {
  const page = await open(rleLink(`${"33554432o17$".repeat(32)}!`));
  await shows(page, "population", "1,073,741,824", 10);
  await upload(page, "pattern-file", macrocell("*.*.*.*$.*.*.*.*$".repeat(4), "n n n n", 15));
  await shows(page, "population", "536,870,912");
  await openPanel(page, "file");
  await click(page, "Download");
  await shows(page, "notice-text", /larger than 128 MiB/, 10);
  await upload(page, "pattern-file", macrocell("$$$...**$...**$", "n 0 0 n", 1500));
  const population = await until(() => text(page, "population"), (shown) => shown !== "536,870,912");
  await click(page, "Time");
  await submit(page, "Go to generation", "2^1500");
  await shows(page, "generation", /^3\.5\d*.*451/);
  assert.equal(await text(page, "population"), population);
  await upload(page, "pattern-file", gzipSync(gzipSync(gzipSync(gzipSync("3o!")))));
  await shows(page, "notice-text", /limit of three times/);
});
