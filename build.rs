//! Stops the build if the page has English with no Japanese, and names the build so that a page can tell whether
//! its worker matches it.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

fn main() {
    println!("cargo::rerun-if-changed=index.html");
    println!("cargo::rerun-if-changed=src");
    for english in untranslated(&fs::read_to_string("index.html").expect("index.html is readable")) {
        println!("cargo::error=index.html has no Japanese for {english:?}");
    }
    let mut hasher = DefaultHasher::new();
    hash_files(Path::new("src"), &mut hasher);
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
        if text.contains(|letter: char| letter.is_ascii_alphabetic()) && !has("data-ja") {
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

fn hash_files(path: &Path, hasher: &mut DefaultHasher) {
    let Ok(entries) = fs::read_dir(path) else { return fs::read(path).ok().hash(hasher) };
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths.iter().for_each(|path| hash_files(path, hasher));
}
