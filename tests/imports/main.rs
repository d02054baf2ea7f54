//! The source keeps to `docs/architecture.md`: imports run one way, and state has an owner.
//!
//! Paths are resolved by name, without types, so a method call or field access alone is not an import.
#![cfg(not(target_arch = "wasm32"))]

mod read;
mod rules;
mod samples;
mod source;
mod tokens;

use std::fs;
use std::path::Path;

use source::Source;

fn rust_files(folder: &Path, files: &mut Vec<(String, String)>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            rust_files(&path, files);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let name = path.to_str().unwrap().replace('\\', "/");
            files.push((name, fs::read_to_string(&path).unwrap()));
        }
    }
}

fn assert_kept(rule: fn(&Source) -> Vec<String>) {
    let mut files = Vec::new();
    rust_files(Path::new("src"), &mut files);
    // Each program is a crate of its own, which nothing can import and which may import anything.
    files.retain(|(name, _)| !name.starts_with("src/bin/"));
    files.sort();
    let complaints = rule(&read::read(files.iter().map(|(name, text)| (name.as_str(), text.as_str()))));
    assert!(complaints.is_empty(), "\n{}\n", complaints.join("\n"));
}

#[test]
fn each_layer_names_only_those_below_it() {
    assert_kept(rules::layers);
}

#[test]
fn the_two_screens_never_import_each_other() {
    assert_kept(rules::screens);
}

#[test]
fn no_files_of_the_page_import_each_other_in_a_circle() {
    assert_kept(rules::circles);
}

#[test]
fn the_state_of_the_page_has_owners() {
    assert_kept(rules::owners);
}
