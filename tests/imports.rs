//! Imports run one way, as `docs/architecture.md` says.
#![cfg(not(target_arch = "wasm32"))]

use std::fs;
use std::path::Path;

const BROWSER_CRATES: [&str; 5] = ["wasm_bindgen", "js_sys", "web_sys", "gloo_", "getrandom"];

fn assert_never_named(path: &Path, forbidden: &[&str]) {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().for_each(|entry| assert_never_named(&entry.unwrap().path(), forbidden));
    }
    let source = fs::read_to_string(path).unwrap();
    for name in forbidden {
        assert!(!source.contains(name), "{} names {name}", path.display());
    }
}

#[test]
fn each_layer_names_only_those_below_it() {
    for (layer, above, may_use_the_browser) in [
        ("src/twenty48", &["crate::life", "crate::app", "crate::web", "crate::api"][..], false),
        ("src/life", &["crate::twenty48", "crate::app", "crate::web", "crate::api"], false),
        ("src/app", &["crate::web", "crate::api"], false),
        ("src/api", &["crate::app", "crate::web"], true),
        ("src/web", &["crate::api"], true),
    ] {
        assert_never_named(Path::new(layer), above);
        if !may_use_the_browser {
            assert_never_named(Path::new(layer), &BROWSER_CRATES);
        }
    }
}
