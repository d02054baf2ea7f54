// Loads the WebAssembly that the worker is named after.

/* global wasm_bindgen:writable */
/** @param {string | WebAssembly.Module} wasm */
// @ts-expect-error: the worker's script declares it, and exists only after a build.
const begin = (wasm) => wasm_bindgen({ module_or_path: wasm }).catch(() => postMessage("failed"));
/** Where Gridplay's files are. After a hard reload, `boot.js` says so. @type {string} */
let home = Reflect.get(self, "bootAddress") ?? location.href;

/** A download that has stalled ends in an error after this long. */
const LAB_LIMIT_MS = 120_000;
/** @type {{decodePattern(bytes: Uint8Array): string} | undefined} */
let decoder;

/** The lab is a module, so that Life's worker can load it beside its own program. */
async function loadLab() {
  // A failed import is never tried again, so the larger file goes first.
  const file = await fetch(new URL("lab_worker_bg.wasm", home), { signal: AbortSignal.timeout(LAB_LIMIT_MS) });
  const wasm = await WebAssembly.compile(await file.arrayBuffer());
  const lab = await import(new URL("lab_worker.js", home).href);
  await lab.default({ module_or_path: wasm });
  return lab;
}

// Life's worker calls this for a pattern that is not in UTF-8.
Object.assign(self, { decodePattern: async (/** @type {Uint8Array} */ bytes) => (decoder ??= await loadLab()).decodePattern(bytes) });

if (home.startsWith("blob:")) {
  // `embed.js` has put the script before this one, and sends the rest.
  addEventListener("message", ({ data }) => {
    home = data.home;
    begin(data.wasm);
  }, { once: true });
} else {
  // The page waits for this lock, and so learns when the worker has gone.
  const lock = `gridplay worker ${Math.random()}`;
  navigator.locks?.request(lock, () => new Promise(() => postMessage(lock))).catch(() => {});
  if (self.name === "lab_worker") {
    loadLab().then((lab) => lab.serve(), () => postMessage("failed"));
  } else {
    importScripts(new URL(`${self.name}.js`, home));
    begin(new URL(`${self.name}_bg.wasm`, home).href);
  }
}
