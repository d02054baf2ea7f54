//! Key-value storage as a merge would leave it.

use std::collections::BTreeMap;

pub struct MergedValues<'a> {
    stored: BTreeMap<&'a str, &'a str>,
    /// These are kept in order, so that a game is stored before the pointer that names it.
    changes: Vec<(String, String)>,
}

impl<'a> MergedValues<'a> {
    pub fn new(stored: &'a [(String, String)]) -> Self {
        Self { stored: stored.iter().map(|(key, value)| (key.as_str(), value.as_str())).collect(), changes: Vec::new() }
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        let changed = self.changes.iter().find(|(changed, _)| changed == key).map(|(_, value)| value.as_str());
        changed.or(self.stored.get(key).copied())
    }

    /// The values whose keys start with `start`, as they were before the merge.
    pub fn starting_with(&self, start: &str) -> impl Iterator<Item = &str> {
        self.stored.iter().filter(move |(key, _)| key.starts_with(start)).map(|(_, value)| *value)
    }

    pub fn set(&mut self, key: &str, value: String) {
        self.changes.retain(|(changed, _)| changed != key);
        self.changes.push((key.to_owned(), value));
    }

    pub fn into_changes(self) -> Vec<(String, String)> {
        self.changes
    }
}
