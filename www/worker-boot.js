// Loads the WebAssembly that the worker is named after.

// The page waits for this lock, and so learns when the worker has gone.
const lock = `gridplay worker ${Math.random()}`;
navigator.locks?.request(lock, () => new Promise(() => postMessage(lock))).catch(() => {});

importScripts(`${self.name}.js`);

/* global wasm_bindgen:writable */
// @ts-expect-error: that script declares it, and exists only after a build.
wasm_bindgen({ module_or_path: `${self.name}_bg.wasm` }).catch(() => postMessage("failed"));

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
      const module = await WebAssembly.compile(await (await fetch("families_worker_bg.wasm")).arrayBuffer());
      const { initSync } = await import(new URL("families_worker.js", location.href).href);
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
