// Loads the page's WebAssembly, says so if that fails, and looks after updates. All else is Rust.

/** @param {"unsupported" | "load" | "crash"} cause */
function fail(cause) {
  const notice = /** @type {HTMLElement} */ (document.getElementById("failure"));
  notice.dataset.cause ??= cause;
  notice.hidden = false;
}

/** A function that returns a vector: `(func (result v128) (i8x16.splat (i32.const 0)))`. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];

async function watchForUpdates() {
  const workers = navigator.serviceWorker;
  const registration = await workers.register("service-worker.js");
  const offer = () => registration.waiting && workers.controller && dispatchEvent(new Event("gridplay-update-ready"));
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  offer();
  watch();
  registration.addEventListener("updatefound", watch);
  workers.addEventListener("message", () => dispatchEvent(new Event("gridplay-update-blocked")));
  addEventListener("gridplay-apply-update", () => {
    workers.addEventListener("controllerchange", () => location.reload());
    registration.waiting?.postMessage("take over");
  });
}

async function start() {
  document.getElementById("reload")?.addEventListener("click", () => location.reload());
  addEventListener("gridplay-failed", () => fail("crash"));
  // An error that passes through the wasm leaves its state borrowed for good.
  addEventListener("error", (event) => /\.wasm|page\.js/.test(event.error?.stack ?? "") && fail("crash"));
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(new Uint8Array(SIMD_PROBE))) return fail("unsupported");
  try {
    await (await import(new URL("page.js", import.meta.url).href)).default();
  } catch (error) {
    console.error(error);
    return fail("load");
  }
  // The service worker fetches every file, which should not hold up those that Life is waiting for.
  while (document.querySelector("#life:not([hidden]) #life-loading:not([hidden])")) await new Promise((resume) => setTimeout(resume, 200));
  // Offline use is a bonus: a debug build or an insecure origin has no service worker.
  await watchForUpdates().catch(() => {});
}

start();
