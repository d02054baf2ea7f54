# Deploying needs one setting in the repository: Settings → Pages → Source: GitHub Actions.
name: Test and deploy

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/gridplay
            ~/.cargo/registry
          key: tools-${{ runner.os }}-${{ hashFiles('Cargo.lock', 'scripts/lib/tools.sh') }}
      # A new Rust brings new lints, so the runner's own would fail commits that changed nothing.
      - name: Install the Rust that the scripts name
        run: |
          . scripts/lib/tools.sh
          rustup toolchain install "$RUST_VERSION" --profile minimal --component clippy,rustfmt --target "$WASM_TARGET"
          rustup default "$RUST_VERSION"
      # The runner has Node.js, Go, both browsers and their drivers. The script gets the rest with cargo, npm and go.
      - run: scripts/test
        env:
          # The runner's chromedriver matches its Chrome, and not always its Chromium.
          CHROME: google-chrome
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist

  deploy:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
