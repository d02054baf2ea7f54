//! Stops the build if the page has English with no Japanese, and names the build so that its WebAssembly
//! files can tell whether they match.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

fn main() {
    println!("cargo::rerun-if-changed=index.html");
    println!("cargo::rerun-if-changed=src");
    let mut hasher = DefaultHasher::new();
    for path in [Path::new("index.html"), Path::new("src")].into_iter().flat_map(files) {
        let contents = fs::read(&path).unwrap_or_default();
        contents.hash(&mut hasher);
        if path.extension().is_some_and(|extension| extension == "html") {
            for english in untranslated(&String::from_utf8_lossy(&contents)) {
                println!("cargo::error={} has no Japanese for {english:?}", path.display());
            }
        }
    }
    println!("cargo::rustc-env=GRIDPLAY_BUILD={:016x}", hasher.finish());
}

/// Text needs `data-ja` on the element that it opens, and an attribute `x` that people read needs `data-ja-x`.
fn untranslated(html: &str) -> Vec<&str> {
    let mut missing = Vec::new();
    for (tag, text) in html.split('<').filter_map(|piece| piece.split_once('>')) {
        let has = |name: &str| tag.split_once(&format!(" {name}=\"")).is_some_and(|(_, value)| !value.starts_with('"'));
        if tag.contains(" translate=\"no\"") {
            continue;
        }
        // Braces mark where another file's markup goes.
        let is_english =
            text.split(['{', '}']).step_by(2).any(|words| words.contains(|letter: char| letter.is_ascii_alphabetic()));
        if is_english && !has("data-ja") {
            missing.push(text.trim());
        }
        if ["aria-label", "label", "title", "placeholder"]
            .iter()
            .any(|name| has(name) && !has(&format!("data-ja-{name}")))
        {
            missing.push(tag);
        }
    }
    missing
}

/// A file, or all those under a folder, in order.
fn files(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else { return vec![path.to_owned()] };
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths.iter().flat_map(|path| files(path)).collect()
}
