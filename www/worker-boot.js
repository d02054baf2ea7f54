// Loads the worker's WebAssembly.

importScripts("worker.js");

/* global wasm_bindgen */
// @ts-expect-error: worker.js declares it, and exists only after a build.
wasm_bindgen({ module_or_path: "worker_bg.wasm" }).catch(() => postMessage("failed"));
