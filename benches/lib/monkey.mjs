// Seeded random use of the real page, and a check that it lost nothing. For the browser tests and the soak.
import assert from "node:assert/strict";

/** @typedef {import("playwright-core").Page} Page */

/** Runs in the page. Only what a user could reach is used. @param {{seed: number, count: number}} run */
async function act({ seed, count }) {
  const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  /** @template T @param {ArrayLike<T>} choices */
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const TEXTS = ["", "0", "7", "300", "1e4", "-1", "B36/S23", "B2-a/S12", "B0/S8", "B9", "xq4_153", "b2o$2o$bo!", "3o$?!", "<b>é</b>", "グライダー"];
  const KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", "Escape", "Delete", ..."wasdwasduhnqzefmrxyi+-.,[] "];
  const POINTERS = [5, 6];
  /** These would only make the run slow, hide a leak behind a small budget, or hide a lost game among deleted ones. */
  const AVOIDED = '[value="deep"], [data-do="budget"], [data-do="2048.delete"]';
  const reachable = () => {
    const all = (document.querySelector("dialog[open]") ?? document).querySelectorAll("button, input, select, textarea, summary, td[data-do]");
    return /** @type {HTMLElement[]} */ ([...all]).filter((control) => control.checkVisibility() && !control.matches(AVOIDED));
  };
  /** @param {HTMLElement} control */
  const use = (control) => {
    if (control instanceof HTMLSelectElement) control.selectedIndex = Math.floor(random() * control.length);
    else if (control instanceof HTMLInputElement && control.type === "range") control.value = `${random() * Number(control.max || 100)}`;
    else if (control.matches("textarea, input:not([type=checkbox])")) Object.assign(control, { value: pick(TEXTS) });
    else return control.click();
    control.dispatchEvent(new Event("input", { bubbles: true }));
    control.closest("form")?.requestSubmit();
  };
  const somewhere = () => ({ clientX: random() * innerWidth, clientY: random() * innerHeight, bubbles: true, cancelable: true });
  for (let done = 0; done < count; done++) {
    const kind = random();
    // There is none while a screen is loading.
    const surface = document.querySelector("#field, #play-area");
    // H hides every control.
    const controls = kind < 0.55 || !surface || document.querySelector("dialog[open]") ? reachable() : [];
    if (controls.length > 0) use(pick(controls));
    else if (kind < 0.8 || !surface) dispatchEvent(new KeyboardEvent("keydown", { key: pick(KEYS), shiftKey: random() < 0.2, ctrlKey: random() < 0.1 }));
    else if (kind < 0.85) surface.dispatchEvent(new WheelEvent("wheel", { ...somewhere(), deltaY: (random() - 0.5) * 900 }));
    else {
      const pointer = { pointerId: pick(POINTERS), pointerType: pick(["mouse", "touch"]), button: pick([0, 0, 0, 2]) };
      const steps = ["down", ...pick([[], ["move"], ["move", "move"]]), pick(["up", "up", "up", "cancel", "move"])];
      for (const step of steps) surface.dispatchEvent(new PointerEvent(`pointer${step}`, { ...somewhere(), ...pointer }));
    }
    // Workers and frames get their turn.
    if (done % 8 === 0) await new Promise(requestAnimationFrame);
  }
  for (const pointerId of POINTERS) document.getElementById("field")?.dispatchEvent(new PointerEvent("pointerup", { pointerId }));
}

/** @param {Page} page @param {number} seed @param {number} count */
export async function actAtRandom(page, seed, count) {
  // While something listens, no file chooser opens.
  const ignore = () => {};
  page.on("filechooser", ignore);
  await page.evaluate(act, { seed, count });
  page.off("filechooser", ignore);
}

/** Uses a control, whether or not its panel is open. @param {Page} page @param {string} action @param {string} [value] */
export async function send(page, action, value) {
  // Some of 2048's controls are fetched only at the first input.
  await page.evaluate(() => dispatchEvent(new KeyboardEvent("keydown", { key: "Shift" })));
  await page.locator(`button[data-do="${action}"]${value ? `[value="${value}"]` : ""}`).first().dispatchEvent("click");
}

/** @param {Page} page */
export async function pauseLife(page) {
  await send(page, "screen", "life");
  await send(page, "life.lesson", "leave");
  await page.locator("#life-loading").waitFor({ state: "hidden" });
  await send(page, "life.stop");
  await page.locator("#life:not([data-busy])").waitFor();
}

/** @param {Page} page */
function storedKeys(page) {
  return page.evaluate(async () => {
    /** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    // Games move from here to the database, so this is read first.
    const local = Object.keys(localStorage);
    const database = await done(indexedDB.open("gridplay"));
    return [...local, ...(await done(database.transaction("records").objectStore("records").getAllKeys())).map((key) => `gridplay.${key}`)];
  });
}

/** All that a reload should bring back. @param {Page} page */
async function belongings(page) {
  await pauseLife(page);
  if (await page.locator("#panel-library").isHidden()) await send(page, "more", "library");
  await page.locator("#panel-library").waitFor();
  await page.evaluate(() => {
    for (const control of document.querySelectorAll("#panel-library > div.inline > *")) Object.assign(control, { value: control.matches("select") ? "all" : "" }).dispatchEvent(new Event("input", { bubbles: true }));
  });
  await page.locator("#life[data-kept]:not([data-busy])").waitFor();
  // The list comes from the database, some time after the panel.
  const stored = (await storedKeys(page)).filter((key) => key.startsWith("gridplay.pattern.")).length;
  await page.waitForFunction((stored) => document.querySelectorAll("#saved .row-title").length === stored, stored);
  const life = { counts: await page.locator(".count b").allTextContents(), patterns: await page.locator("#saved .row-title").allTextContents() };
  await send(page, "screen", "2048");
  await page.locator("#board").waitFor();
  // An editor or an exercise may lead back to another mode, and only that to the game.
  for (let mode = 0; mode < 2; mode++) await send(page, "2048.leave");
  await page.locator("#board .tile:not(:empty)").first().waitFor({ state: "attached" });
  return { life, board: await page.locator("#board td").allTextContents(), score: await page.locator("#score").textContent() };
}

/** Adds the storage keys of the games that History lists with a score. @param {Page} page @param {Set<string>} played */
export async function noteGames(page, played) {
  await send(page, "panel", "history");
  const scored = page.locator(":is(#current-game, #past-games) li", { hasNotText: /^0/ }).locator("button:first-child");
  for (const key of await scored.evaluateAll((buttons) => buttons.map((button) => button.getAttribute("value")))) played.add(`gridplay.${key}`);
}

/** Fails if the page has crashed, a reload changes anything, or a played game has gone. @param {Page} page @param {Set<string>} played the games seen so far */
export async function assertNothingLost(page, played) {
  assert.ok(await page.locator("#failure").isHidden(), "the page has not crashed");
  // A showpiece is not the user's, and the reload is made from the other screen.
  await pauseLife(page);
  await send(page, "life.leave-exhibits");
  const before = await belongings(page);
  await page.reload();
  await page.locator("#board td").first().waitFor();
  assert.deepEqual(await belongings(page), before);
  await noteGames(page, played);
  const keys = await storedKeys(page);
  assert.deepEqual([...played].filter((key) => !keys.includes(key)), [], "every played game is still stored");
  assert.deepEqual(keys.filter((key) => key.includes("set-aside")), [], "every record is readable");
}
