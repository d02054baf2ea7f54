// A static server and a browser, shared by the benchmarks and the browser tests.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { chromium } from "playwright-core";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".webmanifest": "application/manifest+json",
};

/** What GitHub Pages sends, so that pages of other origins may load `embed.js`. */
export const ANY_ORIGIN = { "access-control-allow-origin": "*" };

/**
 * Serves folders on loopback, with no special headers, as a plain static host would.
 * @param {Record<string, string>} folders by the path they appear under, such as "/games/gridplay/"
 * @param {Record<string, string>} [headers] for a host that adds some
 */
export async function serve(folders, headers = {}) {
  /** Each path asked for. @type {string[]} */
  const requests = [];
  const server = createServer(async (request, response) => {
    try {
      const path = normalize(decodeURIComponent(new URL(request.url ?? "/", "http://localhost").pathname));
      requests.push(path);
      const prefix = Object.keys(folders).find((candidate) => path.startsWith(candidate));
      const file = prefix && join(folders[prefix], path.slice(prefix.length) || "index.html");
      const body = file ? await readFile(file) : "<!doctype html><title>Blank</title>";
      response.writeHead(file || path === "/" ? 200 : 404, { ...headers, "content-type": TYPES[file ? extname(file) : ".html"] ?? "application/octet-stream" });
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { origin: `http://127.0.0.1:${port}`, requests, close };
}

/** Starts the Chromium that the scripts found or installed. */
export function launch() {
  if (!process.env.CHROME) throw new Error("Set CHROME to a Chromium's path, or run this through scripts/");
  return chromium.launch({ executablePath: process.env.CHROME, args: ["--disable-gpu", "--disable-quic"] });
}
