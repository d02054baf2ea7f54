//! Small records in the browser's key-value storage, and the envelope that every stored format shares.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use litemap::LiteMap;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::checksum::CRC_32;

/// Other pages on the same host share the storage, so every key starts with this.
const PREFIX: &str = "gridplay.";
const SET_ASIDE: &str = "set-aside.";

/// Storage refused: it is blocked or full.
#[derive(Debug)]
pub struct Refused;

/// The browser's `localStorage`, or something like it.
pub trait Backend {
    /// A key's value.
    fn get(&self, key: &str) -> Result<Option<String>, Refused>;
    /// Sets a key, or removes it.
    fn set(&mut self, key: &str, value: Option<&str>) -> Result<(), Refused>;
    /// Every key.
    fn keys(&self) -> Result<Vec<String>, Refused>;
}

/// Storage that never fails: what the backend refuses is kept in memory.
pub struct Storage {
    backend: Box<dyn Backend>,
    unsaved: LiteMap<String, Option<String>>,
    /// Whether the backend has refused anything.
    pub has_failed: bool,
}

impl Storage {
    pub(super) fn new(backend: Box<dyn Backend>) -> Self {
        Self { has_failed: backend.keys().is_err(), backend, unsaved: LiteMap::new() }
    }

    pub(super) fn get(&self, key: &str) -> Option<String> {
        self.unsaved.get(key).cloned().unwrap_or_else(|| self.backend.get(&format!("{PREFIX}{key}")).ok().flatten())
    }

    /// Returns whether it will outlast the page.
    pub(super) fn set(&mut self, key: &str, value: Option<&str>) -> bool {
        let is_saved = self.backend.set(&format!("{PREFIX}{key}"), value).is_ok();
        if is_saved {
            self.unsaved.remove(key);
        } else {
            self.unsaved.insert(key.to_owned(), value.map(str::to_owned));
            self.has_failed = true;
        }
        is_saved
    }

    /// Every record whose key starts with `start`, in order.
    pub(super) fn records(&self, start: &str) -> Vec<(String, String)> {
        let stored = self.backend.keys().unwrap_or_default();
        let keys =
            stored.iter().filter_map(|key| key.strip_prefix(PREFIX)).chain(self.unsaved.keys().map(String::as_str));
        let mut keys: Vec<_> = keys.filter(|key| key.starts_with(start)).collect();
        keys.sort_unstable();
        keys.dedup();
        keys.into_iter().filter_map(|key| Some((key.to_owned(), self.get(key)?))).collect()
    }

    /// Moves an unreadable record to a key where nothing overwrites it.
    pub(super) fn set_aside(&mut self, key: &str) {
        let Some(value) = self.get(key) else { return };
        if self.set(&format!("{SET_ASIDE}{:08x}.{key}", CRC_32.checksum(value.as_bytes())), Some(&value)) {
            self.set(key, None);
        }
    }

    /// Brings back what an older build set aside and this one can read.
    pub(super) fn recover(&mut self, is_readable: impl Fn(&str, &str) -> bool) {
        for (place, value) in self.records(SET_ASIDE) {
            let key = place.splitn(3, '.').nth(2).unwrap_or("");
            if is_readable(key, &value) && self.get(key).is_none() && self.set(key, Some(&value)) {
                self.set(&place, None);
            }
        }
    }
}

/// Why a stored record cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// It is cut off, altered, or describes something impossible.
    Damaged,
    /// A later build wrote it.
    Newer,
}

/// A version byte, the value in postcard, and the CRC-32 of both.
pub fn seal(version: u8, value: &impl Serialize) -> Vec<u8> {
    // Writing to a vector cannot fail.
    let mut bytes = postcard::to_extend(value, vec![version]).unwrap_or_default();
    bytes.extend(CRC_32.checksum(&bytes).to_le_bytes());
    bytes
}

/// The inverse of [`seal`].
pub fn unseal<T: DeserializeOwned>(version: u8, bytes: &[u8]) -> Result<T, Unreadable> {
    match bytes.split_last_chunk() {
        Some(([found, ..], _)) if *found > version => Err(Unreadable::Newer),
        Some((sealed @ [found, value @ ..], &sum))
            if *found == version && CRC_32.checksum(sealed) == u32::from_le_bytes(sum) =>
        {
            postcard::from_bytes(value).or(Err(Unreadable::Damaged))
        }
        _ => Err(Unreadable::Damaged),
    }
}

/// Bytes as text that is safe in an address.
pub fn to_text(bytes: &[u8]) -> String {
    BASE64.encode(bytes)
}

/// The inverse of [`to_text`].
pub fn from_text(text: &str) -> Result<Vec<u8>, Unreadable> {
    BASE64.decode(text.trim()).or(Err(Unreadable::Damaged))
}
