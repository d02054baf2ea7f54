// Somebody else's site, on an origin of its own, and Gridplay's host beside it.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { ANY_ORIGIN, serve } from "../../benches/lib/site.mjs";

const folder = mkdtempSync(join(tmpdir(), "gridplay-host-"));
export const site = await serve({ "/gridplay/": process.env.DIST ?? "dist" }, ANY_ORIGIN);
const host = await serve({ "/": folder });
after(() => {
  site.close();
  host.close();
  rmSync(folder, { recursive: true });
});

export const SCRIPT = `<script type="module" src="${site.origin}/gridplay/embed.js"></script>`;

/** Runs first in each page: counts what the elements do. */
function watch() {
  Object.assign(window, { workers: 0, messages: 0, events: [], faults: [] });
  window.Worker = class extends Worker {
    constructor(...options) {
      super(...options);
      window.workers++;
    }
    postMessage(...message) {
      window.messages++;
      super.postMessage(...message);
    }
    terminate() {
      window.workers--;
      super.terminate();
    }
  };
  const note = ({ type, target, message }) => (target === window ? window.faults.push(message) : window.events.push([type, target.id, message ?? ""]));
  for (const type of ["ready", "error"]) addEventListener(type, note, true);
  addEventListener("unhandledrejection", ({ reason }) => window.faults.push(String(reason)));
}

/** Returns its address. */
export function publishFile(name, contents) {
  writeFileSync(join(folder, name), contents);
  return `${host.origin}/${name}`;
}

export const publish = (name, body) =>
  publishFile(name, `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Host</title><link rel="icon" href="data:,"><script>(${watch})()</script><body>${body}`);
