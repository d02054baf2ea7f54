// Loads the WebAssembly that the worker is named after.

/* global wasm_bindgen:writable */
/** @param {string | WebAssembly.Module} wasm */
// @ts-expect-error: the worker's script declares it, and exists only after a build.
const begin = (wasm) => wasm_bindgen({ module_or_path: wasm }).catch(() => postMessage("failed"));
/** Where Gridplay's files are. After a hard reload, `boot.js` says so. @type {string} */
let home = Reflect.get(self, "bootAddress") ?? location.href;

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
  importScripts(new URL(`${self.name}.js`, home));
  begin(new URL(`${self.name}_bg.wasm`, home).href);
}

/** @type {Uint8Array | undefined} */
let handedOver;
/** @type {() => void} */
let startFamilies;

// For Life's worker, whose build with the rule families takes its place. See `src/web/worker/life.rs`.
const handover = {
  /** @param {(hasCome: boolean) => void} onEnd */
  async load(onEnd) {
    try {
      // A failed import is never tried again, so the larger file goes first.
      const module = await WebAssembly.compile(await (await fetch(new URL("families_worker_bg.wasm", home))).arrayBuffer());
      const { initSync } = await import(new URL("families_worker.js", home).href);
      startFamilies = () => initSync({ module });
    } catch {
      return onEnd(false);
    }
    onEnd(true);
  },
  /** @param {Uint8Array} sessions */
  start(sessions) {
    handedOver = sessions;
    startFamilies();
    // @ts-expect-error: as above. This lets the first build's memory go.
    handedOver = wasm_bindgen = undefined;
  },
  sessions: () => handedOver,
};
Object.assign(self, { families: handover });
