// Loads the WebAssembly that the worker is named after.

// The page waits for this lock, and so learns when the worker has gone.
const lock = `gridplay worker ${Math.random()}`;
navigator.locks?.request(lock, () => new Promise(() => postMessage(lock))).catch(() => {});

importScripts(`${self.name}.js`);

/* global wasm_bindgen */
// @ts-expect-error: that script declares it, and exists only after a build.
wasm_bindgen({ module_or_path: `${self.name}_bg.wasm` }).catch(() => postMessage("failed"));
