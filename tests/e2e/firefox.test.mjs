// Both games in a stock Firefox, which Playwright cannot drive.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Builder, By, Key, until } from "selenium-webdriver";
import { Options, ServiceBuilder } from "selenium-webdriver/firefox.js";
import { serve } from "../../benches/lib/site.mjs";

assert.ok(process.env.GECKODRIVER, "Set GECKODRIVER to its path, or run this through scripts/test");
const site = await serve({ "/games/": process.env.DIST ?? "dist" });
const options = new Options().addArguments("-headless").setPreference("intl.accept_languages", "en").windowSize({ width: 1280, height: 800 });
const driver = await new Builder().forBrowser("firefox").setFirefoxOptions(options).setFirefoxService(new ServiceBuilder(process.env.GECKODRIVER)).build();
after(async () => {
  await driver.quit();
  site.close();
});

const textOf = (id) => driver.executeScript((id) => document.getElementById(id)?.textContent ?? "", id);
const shows = (id, pattern) => driver.wait(async () => pattern.test(await textOf(id)), 30_000, `#${id} never showed ${pattern}`);
const board = () => driver.executeScript(() => Array.from(document.querySelectorAll("#board td"), (cell) => Number(cell.textContent)));
const press = (...keys) => driver.actions().sendKeys(...keys).perform();
const click = (selector) => driver.findElement(By.css(selector)).click();

test("Firefox plays 2048, advises, and keeps the game", async () => {
  await driver.get(`${site.origin}/games/#/2048?seed=firefox`);
  await shows("score", /^0$/);
  await press(..."asdsasdsas", Key.ARROW_LEFT);
  await shows("score", /^[1-9]/);
  await press("h");
  await shows("message", /Best move/);
  const cells = await board();
  await driver.navigate().refresh();
  await shows("score", /^[1-9]/);
  assert.deepEqual(await board(), cells);
});

test("Firefox runs, paints and keeps Life", async () => {
  await click('[data-do="screen"][value="life"]');
  await shows("generation", /^[1-9]/);
  await driver.get(`${site.origin}/games/#/life?rle=b2o$2o$bo!`);
  await shows("population", /^5$/);
  const colours = () => {
    const canvas = document.getElementById("field");
    return new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size;
  };
  assert.equal(await driver.executeScript(colours), 5, "ground, grid, staying, dying and being born");
  await click("#life-more");
  await click('[data-do="panel"][value="study"]');
  await click('[data-do="life.settle"]');
  await shows("finding-summary", /Settled after 1,103 generations/);
  await shows("population", /^116$/);
  await driver.wait(until.elementLocated(By.css("#life[data-kept]")), 30_000);
  // The database may still be committing.
  await driver.sleep(500);
  await driver.navigate().refresh();
  await shows("population", /^116$/);
});
