// How the scripts choose and install their tools, on a PATH that holds only stand-ins and a few of the system's own.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";

const scratch = mkdtempSync(join(tmpdir(), "gridplay-tools-"));
after(() => rmSync(scratch, { recursive: true }));

const SYSTEM = execFileSync("bash", ["-c", "type -P bash chmod dirname ln mkdir rm sed sort"], { encoding: "utf8" }).trim().split("\n");
const BINDGEN = readFileSync("Cargo.lock", "utf8").match(/name = "wasm-bindgen"\nversion = "(.*)"/)[1];

const prints = (text) => `echo '${text}'`;
const wasmOpt = (version) => prints(`wasm-opt version ${version} (version_${version})`);
/** An installer that says how it was called, and writes a program that prints `text`. */
const installs = (file, text) => `echo "ran \${0##*/} $*" >&2; mkdir -p "$(dirname "${file}")"; printf '#!/bin/sh\\necho ${text}\\n' >"${file}"; chmod +x "${file}"`;
const NPM = installs("$3/node_modules/.bin/wasm-opt", "wasm-opt version 121");

/** Runs a command where there are only these programs, given as shell text by their paths under `bin` or `cache/bin`. */
function run(programs, command) {
  const home = mkdtempSync(join(scratch, "home-"));
  mkdirSync(join(home, "bin"));
  for (const path of SYSTEM) symlinkSync(path, join(home, "bin", path.split("/").at(-1)));
  for (const [path, text] of Object.entries(programs)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  }
  const env = { HOME: home, PATH: join(home, "bin"), GRIDPLAY_CACHE: join(home, "cache") };
  const script = `set -euo pipefail; . scripts/lib/tools.sh; ${command}`;
  return spawnSync(join(home, "bin/bash"), ["--norc", "-c", script], { env, encoding: "utf8" });
}

const CHOOSE_WASM_OPT = "need_wasm_opt; wasm-opt --version";

test("versions are compared as numbers", () => {
  for (const [program, range, isInRange] of [
    [wasmOpt(116), "117", false],
    [wasmOpt(117), "117", true],
    [wasmOpt(99), "117", false],
    [prints("trunk 0.21.9"), "0.21.14", false],
    [prints("trunk 0.21.14"), "0.21.14", true],
    [prints("trunk 0.22.0-beta.1"), "0.21.14", true],
    [prints("trunk 0.22.1"), "0.21.14 0.21.99", false],
    [prints("rustc 1.100.0 (0123abcde 2026-11-12)"), "1.88", true],
    [prints("rustc 1.88.0"), "1.88", true],
    [prints("geckodriver 0.35.0\n\nLicense 2.0"), "0.36.0", false],
    [prints("no version"), "1", false],
    [`${wasmOpt(121)}; exit 1`, "117", false],
  ]) {
    assert.equal(run({ "bin/tool": program }, `has_version tool ${range}`).status, isInRange ? 0 : 1, `${program}, for ${range}`);
  }
});

test("a recent wasm-opt is used as it is, even behind an old one in the cache", () => {
  for (const cached of [{}, { "cache/bin/wasm-opt": wasmOpt(116) }]) {
    const { stdout, stderr } = run({ "bin/wasm-opt": wasmOpt(117), "bin/npm": NPM, ...cached }, CHOOSE_WASM_OPT);
    assert.match(stdout, /version 117/);
    assert.equal(stderr, "");
  }
});

test("a missing or old wasm-opt gives way to npm's", () => {
  for (const old of [{}, { "bin/wasm-opt": wasmOpt(116) }, { "cache/bin/wasm-opt": wasmOpt(116) }]) {
    const { stdout, stderr } = run({ "bin/npm": NPM, ...old }, CHOOSE_WASM_OPT);
    assert.match(stdout, /version 121/);
    assert.match(stderr, /ran npm install .* binaryen@121\.0\.0/);
  }
});

test("with no way to get wasm-opt, the scripts stop and say what to install", () => {
  for (const npm of [{}, { "bin/npm": "exit 1" }, { "bin/npm": "exit 0" }]) {
    const { stdout, stderr, status } = run({ "bin/wasm-opt": wasmOpt(116), ...npm }, CHOOSE_WASM_OPT);
    assert.deepEqual([stdout, status], ["", 1]);
    assert.match(stderr, /wasm-opt 117 or later[^]*Node\.js/);
  }
});

const PAGE_TOOLS = {
  "bin/cc": "",
  "bin/cargo": "",
  "bin/rustc": 'if [ "$1" = --version ]; then echo rustc 1.96.0; else echo "$HOME"; fi',
  "bin/wasm-bindgen": prints(`wasm-bindgen ${BINDGEN}`),
  "bin/trunk": 'if [ "$1" = --version ]; then echo trunk 0.21.14; else echo "$*; no reload: ${TRUNK_SERVE_NO_AUTORELOAD:-false}"; fi',
};

test("a Trunk that is too old or too new gives way to the pinned one", () => {
  const cargo = `if [ "$1" = install ]; then ${installs("$GRIDPLAY_CACHE/bin/trunk", "trunk 0.21.14")}; fi`;
  for (const version of ["0.20.3", "0.22.1"]) {
    const { stdout, stderr } = run({ ...PAGE_TOOLS, "bin/trunk": prints(`trunk ${version}`), "bin/cargo": cargo }, "need_page_tools; trunk --version");
    assert.equal(stdout, "trunk 0.21.14\n");
    assert.match(stderr, /ran cargo install .* trunk --version 0\.21\.14 --locked/);
  }
});

test("a Rust that is too old is named before anything is built with it", () => {
  const { stderr, status } = run({ ...PAGE_TOOLS, "bin/rustc": PAGE_TOOLS["bin/rustc"].replace("1.96", "1.70") }, "scripts/serve");
  assert.equal(status, 1);
  assert.match(stderr, /Rust 1\.\d+ or later[^]*rustup update/);
});

test("scripts/serve needs neither Node nor wasm-opt, except for a release", () => {
  assert.equal(run(PAGE_TOOLS, "scripts/serve").stdout, "serve --offline; no reload: false\n");
  assert.match(run(PAGE_TOOLS, "scripts/serve --release").stderr, /wasm-opt 117 or later/);
});

test("scripts/serve --release keeps Trunk's reload script out of the page", () => {
  const { stdout } = run({ ...PAGE_TOOLS, "bin/wasm-opt": wasmOpt(121) }, "scripts/serve --port 9000 --release");
  assert.equal(stdout, "serve --offline --port 9000 --release; no reload: true\n");
});
