# Finds or installs the project's tools. Sourced by the scripts, from the top of the checkout.
# Written for bash 3.2, which macOS ships.

TOOL_CACHE="${GRIDPLAY_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/gridplay}"
CONDA_RUST=1.96.0
WASM_TARGET=wasm32-unknown-unknown

mkdir -p "$TOOL_CACHE/bin"
PATH="$TOOL_CACHE/bin:$PATH:$HOME/.cargo/bin"
# Trunk accepts only "true" and "false" here, and stops at the customary "1".
if [ -n "${NO_COLOR:-}" ]; then export NO_COLOR=true; else unset NO_COLOR; fi

say() { printf '==> %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null 2>&1; }

# missing WHAT COMMAND
missing() {
  printf '\nCould not install %s. Run this, then try again:\n\n    %s\n\n' "$1" "$2" >&2
  exit 1
}

# from_conda NAME PACKAGE...: installs the packages in the cache, under conda/NAME.
from_conda() {
  local prefix="$TOOL_CACHE/conda/$1"
  shift
  have micromamba || return 1
  say "Installing $* from conda-forge"
  rm -rf "$prefix"
  micromamba create --yes --root-prefix "$TOOL_CACHE/mamba" --prefix "$prefix" \
    --override-channels --channel conda-forge "$@" >&2
}

# program_from_conda PROGRAM PACKAGE
program_from_conda() {
  from_conda "$1" "$2" && ln -sf "$TOOL_CACHE/conda/$1/bin/$1" "$TOOL_CACHE/bin/$1"
}

# from_cargo ARGUMENT...: builds a tool. Light optimisation cuts the wait by more than half.
from_cargo() {
  say "Building $1 (a few minutes, once)"
  CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 \
    cargo install --force --root "$TOOL_CACHE" "$@"
}

# from_apt PACKAGE...: only where that needs no password.
from_apt() {
  local as_root=""
  have apt-get || return 1
  if [ "$(id -u)" != 0 ]; then
    { have sudo && sudo -n true 2>/dev/null; } || return 1
    as_root="sudo -n"
  fi
  say "Installing $* with apt"
  $as_root apt-get update -q >&2 &&
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends "$@" >&2
}

has_wasm_target() {
  have rustc && have cargo && [ -d "$(rustc --print target-libdir --target $WASM_TARGET 2>/dev/null)" ]
}

need_rust() {
  local conda_bin="$TOOL_CACHE/conda/rust/bin"
  have cc || missing "a C compiler, which Rust links with" \
    "xcode-select --install (macOS), or sudo apt-get install build-essential"
  has_wasm_target && return
  if [ ! -x "$conda_bin/rustc" ]; then
    if have rustup; then
      say "Adding the WebAssembly target with rustup"
      rustup target add $WASM_TARGET >&2 && has_wasm_target && return
      say "rustup could not add it"
    fi
    from_conda rust "rust=$CONDA_RUST" "rust-std-$WASM_TARGET=$CONDA_RUST" ||
      missing "Rust for WebAssembly" "rustup target add $WASM_TARGET    # rustup is at https://rustup.rs"
  fi
  PATH="$conda_bin:$PATH"
  hash -r
}

# need_program PROGRAM CONDA_PACKAGE CRATE
need_program() {
  have "$1" || program_from_conda "$1" "$2" || from_cargo "$3" --locked ||
    missing "$1" "cargo install --locked $3"
}

need_wasm_bindgen() {
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] && return
  from_cargo wasm-bindgen-cli --version "$version" --bin wasm-bindgen --bin wasm-bindgen-test-runner ||
    missing "wasm-bindgen $version" "cargo install wasm-bindgen-cli --version $version"
  hash -r
}

need_build_tools() {
  need_rust
  need_program trunk trunk=0.21.14 trunk
  need_program wasm-pack wasm-pack=0.14.0 wasm-pack
  need_program wasm-opt binaryen=121 wasm-opt
  need_wasm_bindgen
  cargo fetch --locked --quiet
}

need_linters() {
  cargo clippy --version >/dev/null 2>&1 && cargo fmt --version >/dev/null 2>&1 && return
  rustup component add clippy rustfmt || missing "clippy and rustfmt" "rustup component add clippy rustfmt"
}

has_node() { have npm && node -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)' 2>/dev/null; }

need_node() {
  if ! has_node; then
    [ -x "$TOOL_CACHE/conda/node/bin/node" ] || from_conda node "nodejs>=20" ||
      missing "Node.js 20 or later" "brew install node (macOS), or see https://nodejs.org"
    PATH="$TOOL_CACHE/conda/node/bin:$PATH"
  fi
  if [ ! node_modules/.package-lock.json -nt package-lock.json ]; then
    say "Installing the JavaScript test tools"
    npm ci >&2 || missing "the JavaScript test tools" "npm ci"
  fi
}

# first_program NAME...: prints the path of the first that exists.
first_program() {
  local name
  for name in "$@"; do
    [ -n "$name" ] && command -v "$name" 2>/dev/null && return
  done
  return 1
}

find_chrome() {
  CHROME=$(first_program "${CHROME:-}" chrome-for-testing chromium chromium-browser google-chrome \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome") &&
    CHROMEDRIVER=$(first_program "${CHROMEDRIVER:-}" chromedriver)
}

# Google's matching pair of browser and driver, which needs no root.
chrome_for_testing() {
  local browser driver
  say "Downloading Chrome for Testing"
  browser=$(npx --yes @puppeteer/browsers install chrome@stable --path "$TOOL_CACHE/chrome") &&
    driver=$(npx --yes @puppeteer/browsers install chromedriver@stable --path "$TOOL_CACHE/chrome") || return 1
  # Each prints "name@version path". A macOS app finds its frameworks only when run by its own path.
  printf '#!/bin/sh\nexec "%s" "$@"\n' "${browser#* }" >"$TOOL_CACHE/bin/chrome-for-testing"
  chmod +x "$TOOL_CACHE/bin/chrome-for-testing"
  ln -sf "${driver#* }" "$TOOL_CACHE/bin/chromedriver"
  CHROME=""
}

need_chrome() {
  find_chrome || { { from_apt chromium chromium-driver || chrome_for_testing; } && find_chrome; } ||
    missing "Chromium and its driver" \
      "sudo apt-get install chromium chromium-driver (Debian), or brew install --cask google-chrome chromedriver"
  export CHROME CHROMEDRIVER
}

has_firefox() { have firefox || have firefox-esr || [ -d /Applications/Firefox.app ]; }

need_firefox() {
  has_firefox || from_apt firefox-esr || program_from_conda firefox firefox ||
    missing Firefox "sudo apt-get install firefox-esr (Debian), or brew install --cask firefox"
  need_program geckodriver geckodriver geckodriver
  GECKODRIVER=$(command -v geckodriver)
  export GECKODRIVER
}

# Fails, with no harm done, where there is neither micromamba nor Go to get it with.
get_actionlint() {
  have actionlint || program_from_conda actionlint actionlint ||
    { have go && GOBIN="$TOOL_CACHE/bin" go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7; }
}

need_golly() {
  have bgolly || from_apt golly || missing bgolly "sudo apt-get install golly (Debian), or brew install --cask golly"
}

build_package() { wasm-pack build --target web --mode no-install; }
build_page() { trunk build --release --offline; }
