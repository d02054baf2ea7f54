#!/usr/bin/env bash
# Trunk's post-build hook. It joins the markup and styles that each screen loads later. A release gets its
# Content-Security-Policy, and its service worker gets the build's name and the list of files with their hashes. A debug
# build gets neither, since both would defeat Trunk's automatic reload.
set -euo pipefail
target=$(cargo metadata --no-deps --format-version 1 | sed 's/.*"target_directory":"\([^"]*\)".*/\1/')
join_later() {
  echo '<div>'
  cat "${@:2}"
  echo '</div>'
  cat "src/app/$1/markup/later/"*.html
}
join_later twenty48 www/styles/2048-{later,console,palettes}.css >"${TRUNK_STAGING_DIR:?}/2048-later.html"
join_later life www/styles/life-{later,lab}.css >"$TRUNK_STAGING_DIR/life-later.html"
cd "$TRUNK_STAGING_DIR"

if [ "$TRUNK_PROFILE" != release ]; then
  rm service-worker.js
  exit
fi

without_comments() { sed -E '/^ *(\/\*|\*|\/\/)/d; s/^ +//; /^$/d' "$1" | perl -pe 's/([;{,])\n/$1/ unless m{//}'; }
for script in boot.js embed.js; do without_comments "$OLDPWD/www/$script" >"$script"; done

# Trunk's minifier names variables differently on each run. With wasm-bindgen's scripts as it wrote them, the same
# source gives the same bytes, and a rebuild offers nobody an empty update.
for wasm in *_bg.wasm; do
  script=${wasm%_bg.wasm}.js
  without_comments "$target/wasm-bindgen/release/$script" >"$script"
  # Each import's name ends in a hash of its own, and those are 5 KB of a screen's download. One sum for all of them
  # still stops a script from being linked to another build's wasm.
  SUM=$(cksum <"$script") perl -i -0777 -pe 'no warnings;
    s/(__wbg_\w+?_)([0-9a-f]{16})/sprintf("%s%08x%08d", $1, $ENV{SUM}, $place{"$1$2"} ||= ++$count{$1})/ge' "$script" "$wasm"
done

policy="default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'"
policy="$policy; connect-src 'self'; worker-src 'self' blob:; manifest-src 'self'; base-uri 'none'; form-action 'none'"
sed -E "s|<meta charset=\"?utf-8\"?>|&<meta http-equiv=\"Content-Security-Policy\" content=\"$policy\">|" index.html >sealed
grep -q Content-Security-Policy sealed
mv sealed index.html

sha256() { if command -v sha256sum >/dev/null; then sha256sum "$1"; else shasum -a 256 "$1"; fi | cut -c1-64; }
hashes() {
  find . -type f ! -name service-worker.js | LC_ALL=C sort | while read -r file; do
    printf '"%s":"%s",' "${file#./}" "$(sha256 "$file")"
  done
}
build=$(hashes | sha256 - | cut -c1-12)
for script in boot.js service-worker.js; do
  perl -i -pe "s/claim BUILD/claim $build/" "$script"
  grep -q "claim $build" "$script"
done
files=$(hashes)
sed -E "s|\"FILES\" ?: ?\"\"|$files|; s|FILES ?: ?\"\"|$files|" service-worker.js >sealed
grep -q page_bg.wasm sealed
mv sealed service-worker.js
