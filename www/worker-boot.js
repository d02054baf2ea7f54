// Loads the WebAssembly that the worker is named after.

importScripts(`${self.name}.js`);

/* global wasm_bindgen */
// @ts-expect-error: that script declares it, and exists only after a build.
wasm_bindgen({ module_or_path: `${self.name}_bg.wasm` }).catch(() => postMessage("failed"));
