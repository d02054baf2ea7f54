// What surrounds both games: failure, offline use, updates, languages and accessibility.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { inProgress } from "../../benches/lib/records.mjs";
import { PHONE, board, click, folders, open, press, ready, shows, until } from "./support.mjs";

test("a failed wasm load shows a notice", async () => {
  const page = await open("", { mayFail: true, before: (page) => page.route("**/page_bg.wasm", (route) => route.abort()) });
  await until(() => page.getByRole("alert").innerText(), /could not be loaded/);
});

test("a crash in the wasm shows a notice, and a reload brings the game back", async () => {
  const page = await open("", { mayFail: true });
  await ready(page);
  await press(page, "a s");
  const cells = await board(page);
  await page.evaluate(() => document.getElementById("ghosts").remove());
  await press(page, "u");
  await until(() => page.getByRole("alert").innerText(), /Something went wrong/);
  await page.getByRole("button", { name: /Reload/ }).click();
  await click(page, "Redo");
  assert.deepEqual(await board(page), cells);
});

test("a worker that cannot load shows a notice, and can be tried again", async () => {
  const page = await open("#/life", { mayFail: true, before: (page) => page.context().route("**/worker_bg.wasm", (route) => route.abort()) });
  await shows(page, "notice-text", /could not be started/);
  await page.context().unrouteAll();
  await click(page, "Try again");
  await shows(page, "population", "88");
});

const controlled = (page) => until(() => page.evaluate(() => navigator.serviceWorker.controller?.state), "activated");

test("both games work offline after one visit", async () => {
  const page = await open("", { serviceWorkers: "allow" });
  await controlled(page);
  const dist = folders["/games/gridplay/"];
  folders["/games/gridplay/"] = "/nowhere";
  try {
    await page.context().setOffline(true);
    await page.reload();
    await click(page, "Hint");
    await shows(page, "message", /Best move/);
    await click(page, "Life");
    await shows(page, "generation", (generation) => generation > 0);
  } finally {
    folders["/games/gridplay/"] = dist;
  }
});

test("an update waits to be asked for, comes whole, and keeps the game", async () => {
  const page = await open("", { serviceWorkers: "allow" });
  await controlled(page);
  await press(page, "a s");
  const [dist, next, cells] = [folders["/games/gridplay/"], mkdtempSync(join(tmpdir(), "gridplay-next-")), await board(page)];
  const [read, hash] = [(file) => readFileSync(join(dist, file), "utf8"), (content) => createHash("sha256").update(content).digest("hex")];
  const update = () => page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  const newIndex = read("index.html").replace("Gridplay</title>", "Next</title>");
  cpSync(dist, next, { recursive: true });
  writeFileSync(join(next, "service-worker.js"), read("service-worker.js").replace(hash(read("index.html")), hash(newIndex)));
  folders["/games/gridplay/"] = next;
  try {
    await update();
    await page.waitForTimeout(500);
    assert.ok(await page.locator("#update").isHidden(), "a half-uploaded build is not offered");
    writeFileSync(join(next, "index.html"), newIndex);
    await update();
    await page.locator("#update").waitFor();
    assert.equal(await page.title(), "Gridplay");
    await Promise.all([page.waitForEvent("load"), click(page, "Update")]);
    assert.equal(await page.title(), "Next");
    await until(() => board(page), cells);
  } finally {
    folders["/games/gridplay/"] = dist;
    rmSync(next, { recursive: true });
  }
});

test("the language follows the browser and can be changed, errors included", async () => {
  const page = await open("#/life?rle=o2ko$o!", { locale: "ja-JP" });
  await shows(page, "notice-text", /1行3文字目：想定外の文字「k」/);
  await click(page, "設定");
  await click(page, "English");
  await shows(page, "notice-text", /line 1, column 3/);
  assert.deepEqual([await page.locator("html").getAttribute("lang"), await page.locator("#settings-title").textContent()], ["en", "Settings"]);
});

const everyTile = inProgress({ cells: [2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 0, 0, 0], moves: [1] });

for (const [colorScheme, locale, device] of [["light", "en", {}], ["dark", "en", PHONE], ["light", "ja", PHONE], ["dark", "ja", {}]]) {
  test(`axe finds nothing, and targets are 44 px: ${colorScheme}, ${locale}`, async () => {
    const page = await open("", { ...device, colorScheme, locale, reducedMotion: "reduce", before: (page) => page.addInitScript((entries) => Object.assign(localStorage, entries), everyTile) });
    await page.evaluate(axe.source);
    const found = [];
    const use = async (...actions) => {
      for (const action of actions) {
        const [name, value] = action.split("=");
        await page.locator(`[data-do="${name}"]${value ? `[value="${value}"]` : ""}:visible`).first().click();
        await ready(page);
      }
      const faults = await page.evaluate(async () => [
        ...(await window.axe.run()).violations.flatMap(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`),
        ...[...document.querySelectorAll("button, select, input:not([type=checkbox])")].filter((control) => control.offsetWidth > 0 && Math.min(control.offsetWidth, control.offsetHeight) < 44).map((control) => `small: ${control.outerHTML.slice(0, 80)}`),
      ]);
      found.push(...faults.map((fault) => `${actions}: ${fault}`));
    };
    const dialog = async (name) => {
      await use(name);
      await press(page, "Escape");
    };
    await use("2048.hint");
    await dialog("open-settings");
    await dialog("open-help");
    for (const step of ["more", "look=console", "look=tiles 2048.edit", "2048.leave more panel=replay 2048.run", "panel=advice 2048.review", "panel=history", "screen=life"]) await use(...step.split(" "));
    await dialog("open-help");
    for (const step of ["more", "panel=rule", "panel=study life.census", "panel=view", "panel=library", "life.stamp"]) await use(...step.split(" "));
    assert.deepEqual(found, []);
  });
}
