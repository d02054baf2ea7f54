//! The worker that merges a backup: one answer for each inventory.

use rustc_hash::FxHashMap;

use super::scope::{self, Heard};
use crate::app::worker::merge;

/// Starts the worker for imports.
pub fn start_import_worker() {
    let mut files: FxHashMap<u32, Vec<u8>> = FxHashMap::default();
    scope::serve(move |channel, heard| match heard {
        Heard::Attachment(file) => drop(files.insert(channel, file)),
        Heard::Request(inventory) => scope::reply(channel, &merge(files.entry(channel).or_default(), &inventory)),
        Heard::Close => drop(files.remove(&channel)),
    });
}
