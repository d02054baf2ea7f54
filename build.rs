//! Names the build, so that the site's WebAssembly files can tell whether they match after a deploy.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

fn main() {
    // Only a published site needs a name of its own. In development, one would make every edit compile this again.
    let is_site_release = std::env::var("PROFILE").is_ok_and(|profile| profile == "release") && cfg!(feature = "web");
    let sources = if is_site_release { &["index.html", "Cargo.lock", "src", "crates"][..] } else { &["build.rs"] };
    let mut hasher = DefaultHasher::new();
    for source in sources {
        println!("cargo::rerun-if-changed={source}");
        files(Path::new(source)).iter().for_each(|path| fs::read(path).unwrap_or_default().hash(&mut hasher));
    }
    println!("cargo::rustc-env=GRIDPLAY_BUILD={:016x}", hasher.finish());
}

/// A file, or all those under a folder, in order.
fn files(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else { return vec![path.to_owned()] };
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths.iter().flat_map(|path| files(path)).collect()
}
