//! Small records in the browser's key-value storage.

use std::collections::BTreeSet;

use super::keys;
use super::keys::SET_ASIDE;

/// Other pages on the same host share the storage, so every key starts with this.
const PREFIX: &str = "gridplay.";

/// Storage refused: it is blocked or full.
#[derive(Debug)]
pub struct Refused;

/// The browser's `localStorage`, or something like it. A change that is refused still holds until the page closes.
pub trait Backend {
    /// A key's value.
    fn get(&self, key: &str) -> Option<String>;
    /// Sets a key, or removes it.
    fn set(&mut self, key: &str, value: Option<&str>) -> Result<(), Refused>;
    /// Every key, in any order and perhaps twice.
    fn keys(&self) -> Vec<String>;
    /// Whether the last change to a key was accepted.
    fn is_lasting(&self, key: &str) -> bool;
    /// The one value that outlasts a reload, and that each tab has to itself. A duplicated tab starts with a copy.
    fn tab_value(&self) -> Option<String>;
    fn set_tab_value(&mut self, value: &str);
}

/// Gridplay's own part of a backend.
pub struct Storage {
    backend: Box<dyn Backend>,
    has_failed: bool,
}

impl Storage {
    pub(crate) fn new(backend: Box<dyn Backend>) -> Self {
        Self { backend, has_failed: false }
    }

    /// Whether the backend has refused anything since this was last asked.
    pub(crate) fn take_failure(&mut self) -> bool {
        std::mem::take(&mut self.has_failed)
    }

    pub(crate) fn get(&self, key: &str) -> Option<String> {
        self.backend.get(&format!("{PREFIX}{key}"))
    }

    /// Returns whether it will outlast the page.
    pub(crate) fn set(&mut self, key: &str, value: Option<&str>) -> bool {
        let is_saved = self.backend.set(&format!("{PREFIX}{key}"), value).is_ok();
        self.has_failed |= !is_saved;
        is_saved
    }

    pub(crate) fn is_lasting(&self, key: &str) -> bool {
        self.backend.is_lasting(&format!("{PREFIX}{key}"))
    }

    pub(crate) fn tab_value(&self) -> Option<String> {
        self.backend.tab_value()
    }

    pub(crate) fn set_tab_value(&mut self, value: &str) {
        self.backend.set_tab_value(value);
    }

    /// Every record whose key starts with `start`, in order.
    pub(crate) fn records(&self, start: &str) -> Vec<(String, String)> {
        let all = self.backend.keys();
        let own: BTreeSet<_> = all.iter().filter_map(|key| key.strip_prefix(PREFIX)).collect();
        own.into_iter()
            .filter(|key| key.starts_with(start))
            .filter_map(|key| Some((key.to_owned(), self.get(key)?)))
            .collect()
    }

    /// Moves an unreadable record to a key where nothing overwrites it.
    pub(crate) fn set_aside(&mut self, key: &str) {
        let Some(value) = self.get(key) else { return };
        if self.set(&keys::set_aside(key, value.as_bytes()), Some(&value)) {
            self.set(key, None);
        }
    }

    /// Brings back what an older build set aside and this one can read.
    pub(crate) fn recover(&mut self, is_readable: impl Fn(&str, &str) -> bool) {
        for (place, value) in self.records(SET_ASIDE) {
            let key = keys::before_set_aside(&place).unwrap_or("");
            if is_readable(key, &value) && self.get(key).is_none() && self.set(key, Some(&value)) {
                self.set(&place, None);
            }
        }
    }
}
