//! The programs in `tests/released` stand for users' code, which we cannot edit, so a change to one is a failure.
#![cfg(not(target_arch = "wasm32"))]

use std::collections::BTreeMap;
use std::fs;

const SUMS: &str = "CRC32SUMS";

#[test]
fn no_released_program_is_edited_removed_or_unlisted() {
    let folder = std::path::Path::new("tests/released");
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name != SUMS && !name.starts_with('.') {
            // Git may check text out with either line end.
            let text = fs::read_to_string(folder.join(&name)).unwrap().replace("\r\n", "\n");
            found.insert(name, format!("{:08x}", crc32fast::hash(text.as_bytes())));
        }
    }
    let sums = fs::read_to_string(folder.join(SUMS)).unwrap();
    let lines = sums.lines().map(|line| line.split_once("  ").unwrap());
    let listed: BTreeMap<_, _> = lines.map(|(sum, name)| (name.to_owned(), sum.to_owned())).collect();
    assert_eq!(found, listed, "undo any edit to a released program; a new release adds its own to {SUMS}");
}
