// The field is the screen: little covers it, Back closes a panel, and the keyboard always has somewhere to be.
import assert from "node:assert/strict";
import { test } from "node:test";
import { STILL, atRest, colours, openPattern } from "./life-support.mjs";
import { GLIDER, PHONE, click, open, openPanel, press, shows, submit, text, until } from "./support.mjs";

/** The share of the window that has no control, and no line of text, over it. */
function uncoveredShare() {
  const boxes = [...document.querySelectorAll(".float, .chips button, .why, #notice")].filter((part) => part.checkVisibility({ opacityProperty: true })).map((part) => part.getBoundingClientRect());
  for (const words of document.querySelectorAll("#caption > :is(h2, p), #rule-words, #tap-hint, #key")) boxes.push(words.getBoundingClientRect());
  let clear = 0;
  for (let y = 1; y < innerHeight; y += 2) for (let x = 1; x < innerWidth; x += 2) clear += !boxes.some(({ left, right, top, bottom }) => x >= left && x < right && y >= top && y < bottom);
  const field = document.getElementById("field").getBoundingClientRect();
  return field.width === innerWidth && field.height === innerHeight ? (4 * clear) / (innerWidth * innerHeight) : 0;
}

for (const [name, device, least] of [["1280×800", {}, 0.85], ["360×740", PHONE, 0.7]]) {
  test(`at ${name}, the first screen and the AND gate leave ${least * 100}% of the window to the field`, async (context) => {
    for (const locale of ["en-GB", "ja"]) {
      for (const [address, sign] of [["#/life", "#tap-hint"], ["#/life?pattern=and-gate", "#input-a"]]) {
        const page = await open(address, { ...device, locale, ...(address.includes("?") && STILL) });
        await page.locator(sign).waitFor();
        const share = await page.evaluate(uncoveredShare);
        context.diagnostic(`${locale} ${address}: ${share.toFixed(3)}`);
        assert.ok(share >= least, `${locale} ${address}: ${share}`);
        await page.context().close();
      }
    }
  });
}

test("Fit leaves room for the Time drawer", async () => {
  for (const device of [{}, PHONE, { ...PHONE, viewport: { width: 740, height: 360 } }]) {
    const page = await open("#/life?rle=3o!", { ...device, ...STILL });
    await click(page, "Time");
    await page.locator("#time").waitFor();
    // On an upright phone, the tools stand on top of the dock.
    const [clear, controls] = await Promise.all(["#clear-area", device === PHONE ? "#strip" : "#dock"].map((part) => page.locator(part).boundingBox()));
    assert.ok(clear.height > 100 && clear.y + clear.height <= controls.y, JSON.stringify({ clear, controls }));
    await page.context().close();
  }
});

test("the field follows the theme at once", async () => {
  const page = await open("#/life", { ...STILL, colorScheme: "light" });
  await until(() => colours(page), (seen) => seen.includes(0xf7f4ee) && !seen.includes(0x0b0f14));
  await page.emulateMedia({ colorScheme: "dark" });
  await until(() => colours(page), (seen) => seen.includes(0x0b0f14) && !seen.includes(0xf7f4ee));
});

test("H hides every control, and shows them again", async () => {
  const page = await openPattern(GLIDER);
  await press(page, "h Escape");
  await until(() => page.locator("button:visible").count(), 0);
  await press(page, "h");
  await page.locator("#life-play").waitFor();
});

test("Back closes a panel on either screen, and is not wasted on one that is closed", async () => {
  const page = await open("#/2048", STILL);
  await page.evaluate(() => (location.hash = "#/life"));
  await shows(page, "population", /[1-9]/);
  for (const name of ["Library", "Study"]) await click(page, name);
  await page.goBack();
  await page.locator("#panel").waitFor({ state: "hidden" });
  assert.ok(page.url().endsWith("#/life"));
  for (const name of ["Share", "Close the panel"]) await click(page, name);
  await page.goBack();
  await page.locator("#board").waitFor();
  await click(page, "More");
  await page.goBack();
  await page.locator("#panel").waitFor({ state: "hidden" });
  assert.ok(await page.locator("#board").isVisible());
});

test("Back closes a panel and changes nothing else, though the address has changed meanwhile", async () => {
  const page = await open("#/life?pattern=pulsar", STILL);
  await openPanel(page, "rule");
  await submit(page, "Any rule, or its name", "B36/S23");
  await until(() => page.url(), /#\/life$/);
  await page.goBack();
  await page.locator("#panel").waitFor({ state: "hidden" });
  await atRest(page);
  assert.deepEqual([await text(page, "rule-name"), new URL(page.url()).hash], ["HighLife", "#/life"]);
});

test("on a phone, Back closes a dialog before the sheet under it, and an edit brings Save into sight", async () => {
  const page = await open("#/life", { ...PHONE, ...STILL });
  for (const name of ["More", "Settings"]) await click(page, name);
  await page.goBack();
  await until(() => page.locator("dialog[open]").count(), 0);
  assert.ok(await page.locator("#panel").isVisible());
  await page.goBack();
  await page.locator("#panel").waitFor({ state: "hidden" });
  assert.ok(await page.locator("#invite-save").isHidden());
  await page.touchscreen.tap(180, 300);
  await click(page, "Save…");
  await press(page, "M i n e Enter");
  await until(() => page.locator("#saved > li").first().evaluate((card) => card.textContent.startsWith("Mine") && card.getBoundingClientRect().bottom < innerHeight), true);
});

test("a panel leaves every tool in its place", async () => {
  const page = await openPattern(GLIDER, { viewport: { width: 1024, height: 768 } });
  const tools = () => page.locator("#strip button:visible").evaluateAll((buttons) => buttons.map((button) => button.getBoundingClientRect().toJSON()));
  const before = await tools();
  await openPanel(page, "library");
  assert.deepEqual([before.length, await tools()], [9, before]);
});

test("the focus never falls to the body", async () => {
  const page = await openPattern(GLIDER);
  for (const name of ["Select", "Select all", "Rotate", "Place", "Cancel", "Library", "Close the panel", "Undo", "2048", "More", "Close the panel", "Life"]) {
    await page.getByRole("button", { name, exact: true }).first().focus();
    await press(page, "Enter");
    await (name === "Select all" ? atRest(page) : page.evaluate(() => new Promise(requestAnimationFrame)));
    await until(() => page.evaluate(() => document.activeElement.checkVisibility() && document.activeElement.localName), (tag) => tag && tag !== "body");
  }
});

test("the typeface never delays play", async () => {
  const page = await open("#/2048?position=1200000000000003", { before: (page) => page.route("**/*.woff2", () => {}), waitUntil: "commit" });
  await press(page, "a s");
  assert.equal(await page.evaluate(() => document.fonts.status), "loading");
  await until(() => page.locator("#board .tile:not(:empty)").count(), (count) => count > 3);
});
