// Working on Life's field.
import { Life } from "../../benches/lib/package.mjs";
import { click, field, open, openPanel, ready, rleLink, shows, submit, text, until } from "./support.mjs";

export const STILL = { reducedMotion: "reduce" };
/** One row in three is live, then two in three, and so on for ever. */
export const FLASHING = `x = 60, y = 36, rule = B36/S:T60,36\n${"60o3$".repeat(12)}!`;
export const BLOCK = "2o$2o!";

export const cells = async (page) => Life.parse(await field(page)).cells();
export const counters = async (page) => [await text(page, "generation"), await text(page, "population")];

export const colours = (page) =>
  page.locator("#field").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return [...new Set(new Uint32Array(data.buffer))].map((pixel) => ((pixel & 255) << 16) | (pixel & 0xff00) | ((pixel >> 16) & 255));
  });

export async function openPattern(pattern, options) {
  const page = await open(rleLink(pattern), options);
  await shows(page, "notice-text", /pened/);
  await shows(page, "population", Life.parse(pattern).population.toLocaleString("en"));
  await click(page, "Dismiss");
  return page;
}

/** A place this many pixels from the middle of what the controls leave clear. A small pattern opens at 24 pixels to a cell. */
export async function at(page, dx, dy) {
  const { x, y, width, height } = await page.locator("#clear-area").boundingBox();
  return [x + width / 2 + dx, y + height / 2 + dy];
}

/** Clicks a cell, and waits for the population that this should give. */
export async function draw(page, dx, dy, population) {
  await page.mouse.click(...(await at(page, dx, dy)));
  await shows(page, "population", population);
}

export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to);
  await page.mouse.up();
}

export async function goTo(page, generation) {
  if (await page.locator("#time").isHidden()) await click(page, "Time");
  await submit(page, "Go to generation", generation);
  await shows(page, "generation", generation);
}

export const kept = (page) => page.locator("#life[data-kept]:not([data-busy])").waitFor();

async function isStill(life) {
  const pen = life.querySelector("#field").getContext("2d");
  let hasMoved = false;
  pen.putImageData = (...given) => {
    hasMoved = true;
    CanvasRenderingContext2D.prototype.putImageData.apply(pen, given);
  };
  for (let frame = 0; frame < 10 && !hasMoved; frame++) {
    await new Promise((resolve) => requestAnimationFrame(resolve));
    hasMoved ||= life.hasAttribute("data-busy");
  }
  delete pen.putImageData;
  return !hasMoved;
}

/** Waits for ten frames with no work and no painting. A zoom or a repaint does not count as `data-busy`. */
export const atRest = (page) => until(() => page.locator("#life").evaluate(isStill), true);

export async function reload(page) {
  await kept(page);
  await page.reload();
  await ready(page);
}

export async function save(page, name) {
  await openPanel(page, "library");
  await submit(page, "Name for the field or selection", name);
}

export async function savedNames(page) {
  await page.locator("#library-loading").waitFor({ state: "hidden" });
  return page.locator("#saved .row-title").allTextContents();
}

/** Opens the latest field under Recent. */
export async function reopen(page) {
  await openPanel(page, "library");
  await page.getByRole("button", { name: /^Reopen/ }).first().click();
}

/** The scale, such as `24:1`. */
export async function scale(page) {
  await page.mouse.move(...(await at(page, 1, 1)));
  return (await until(() => text(page, "coordinates"), /^x/)).split(" ").at(-1);
}
