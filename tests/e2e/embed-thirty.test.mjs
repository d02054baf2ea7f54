// Thirty elements in a page of another origin, in stock Chromium and Firefox.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Builder, By, Key } from "selenium-webdriver";
import * as chrome from "selenium-webdriver/chrome.js";
import * as firefox from "selenium-webdriver/firefox.js";
import { countFrames, scrollEnds } from "./frames.mjs";
import { SCRIPT, publish, site } from "./host-page.mjs";

const SIZE = { width: 1000, height: 800 };
const BROWSERS = {
  Chromium: () => new Builder().forBrowser("chrome").setChromeService(new chrome.ServiceBuilder(process.env.CHROMEDRIVER))
    .setChromeOptions(new chrome.Options().setChromeBinaryPath(process.env.CHROME).addArguments("--headless", "--no-sandbox", "--disable-gpu", "--disable-quic", "--disable-dev-shm-usage").windowSize(SIZE)),
  Firefox: () => new Builder().forBrowser("firefox").setFirefoxService(new firefox.ServiceBuilder(process.env.GECKODRIVER))
    .setFirefoxOptions(new firefox.Options().addArguments("-headless").setPreference("ui.prefersReducedMotion", 0).windowSize(SIZE)),
};
const BAD = 29;
const element = (_, at) => `<gridplay-life id="e${at}" autoplay speed="30">${at === BAD ? "x = 3, y = 3, rule = B9/S\no!" : "bo$2bo$3o!"}</gridplay-life>`;
const address = publish("thirty.html", `${SCRIPT}<style>button { display: none }</style>${Array.from({ length: 30 }, element).join("<p>Words")}`);

const stored = async () => [
  localStorage.length, sessionStorage.length, document.cookie.length,
  ...(await Promise.all([indexedDB.databases(), caches.keys(), navigator.serviceWorker.getRegistrations()])).map((list) => list.length),
];

for (const [name, builder] of Object.entries(BROWSERS)) {
  test(`thirty elements in ${name}`, async (t) => {
    const driver = await builder().build();
    t.after(() => driver.quit());
    const read = (script, ...values) => driver.executeScript(script, ...values);
    const wait = (script, ...values) => driver.wait(() => read(script, ...values), 30_000, String(script));
    const generations = () => read(() => Array.from(document.querySelectorAll("gridplay-life"), (life) => Number(life.generation)));
    const inside = async (id, selector) => (await driver.findElement(By.id(id)).getShadowRoot()).findElement(By.css(selector));
    const wheel = async (id) => driver.actions().scroll(0, 0, 0, 60, await driver.findElement(By.id(id))).perform();
    const rest = () => read(countFrames, 40);
    site.requests.length = 0;
    await driver.get(address);

    await t.test("each fires one event, and they share one download and three workers at most", async () => {
      await wait(() => window.events.length >= 30);
      const events = await read(() => window.events);
      assert.equal(new Set(events.filter(([type]) => type === "ready").map(([, id]) => id)).size, 29);
      assert.deepEqual(events.filter(([type]) => type !== "ready").map(([type, id, message]) => [type, id, /B9\/S/.test(message)]), [["error", `e${BAD}`, true]]);
      assert.match(await read((id) => document.getElementById(id).shadowRoot.getElementById("error").textContent, `e${BAD}`), /B9\/S/);
      assert.ok([1, 2, 3].includes(await read(() => window.workers)));
      assert.deepEqual(site.requests.map((path) => path.split("/").at(-1)).sort(), ["embed.js", "life_worker.js", "life_worker_bg.wasm", "viewer.js", "viewer_bg.wasm", "worker-boot.js"]);
    });

    await t.test("only those in view run", async () => {
      await wait(() => document.getElementById("e0").generation > 10n);
      assert.deepEqual((await generations()).slice(3), Array(27).fill(0));
      await read(() => document.getElementById("e20").scrollIntoView());
      await wait(() => document.getElementById("e20").generation > 10n);
      const [first] = await generations();
      await rest();
      assert.equal((await generations())[0], first);
      await read(() => document.querySelectorAll("gridplay-life").forEach((life) => life.getBoundingClientRect().bottom > -1 && life.getBoundingClientRect().top <= innerHeight && life.pause()));
      await rest();
      const messages = await read(() => window.messages);
      await rest();
      assert.equal(await read(() => window.messages), messages);
      await read(() => scrollTo(0, 0));
    });

    await t.test("the wheel and keys are the page's until one is used, and its styles are its own", async () => {
      for (const scroll of [() => wheel("e0"), () => driver.actions().sendKeys(Key.ARROW_DOWN).perform()]) {
        await scroll();
        await wait(() => scrollY > 0);
        await read(scrollEnds);
        await read(() => scrollTo(0, 0));
      }
      await driver.actions().click(await driver.findElement(By.id("e0"))).perform();
      await wheel("e0");
      await driver.actions().sendKeys(Key.ARROW_DOWN, Key.SPACE).perform();
      await rest();
      assert.equal(await read(() => scrollY), 0);
      const [paused] = await generations();
      await (await inside("e0", '[data-do="step"]')).click();
      await wait((paused) => Number(document.getElementById("e0").generation) === paused + 1, paused);
      await (await inside("e0", '[data-do="reset"]')).click();
      await wait(() => document.getElementById("e0").generation === 0n);
      await wheel("e1");
      await wait(() => scrollY > 0);
    });

    await t.test("one out of view is stepped when asked, and a new one downloads nothing", async () => {
      const counts = await read(async () => {
        const life = document.body.appendChild(Object.assign(document.createElement("gridplay-life"), { textContent: "b2o$2o$bo!" }));
        await life.step(1103);
        return [typeof life.population, `${life.generation} ${life.population}`];
      });
      assert.deepEqual(counts, ["bigint", "1103 116"]);
      assert.equal(site.requests.length, 6);
    });

    await t.test("removing them ends the workers, and nothing has been stored", async () => {
      await read(() => (window.removed = [...document.querySelectorAll("gridplay-life")]).forEach((life) => life.remove()));
      await wait(() => window.workers === 0);
      assert.ok(await read(() => window.removed.every((life) => life.shadowRoot.childElementCount === 0)));
      await read(() => document.body.prepend(window.removed[0]) || scrollTo(0, 0));
      await wait(() => window.removed[0].generation > 0n);
      assert.deepEqual(await read(() => window.faults), []);
      assert.deepEqual(await read(stored), Array(6).fill(0));
    });

    await t.test("an iframe runs, leaves the wheel to the page, and stores nothing", async () => {
      await driver.get(publish("frame.html", `<iframe id="frame" width="480" height="360" src="${site.origin}/gridplay/#/life?embed&autoplay&rle=bo$2bo$3o!"></iframe><div style="height: 300vh"></div>`));
      await driver.switchTo().frame(0);
      await wait(() => document.querySelector("gridplay-life")?.generation > 3n);
      assert.deepEqual(await read(stored), Array(6).fill(0));
      await driver.switchTo().defaultContent();
      await wheel("frame");
      await wait(() => scrollY > 0);
    });
  });
}
