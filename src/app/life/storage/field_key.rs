//! The keys of stored fields. A key says enough to choose a tab's field, and which fields to delete.

use std::fmt;

use super::format::{Retention, StoredField};

/// Every field's key starts with this. Version 1 stored one field for all tabs, under exactly this key.
pub const FIELD_KEY_START: &str = "field";

const RETENTIONS: [Retention; 4] = [Retention::Spare, Retention::Opened, Retention::Edited, Retention::Setup];

/// Each copy of a field has a new key, so that writing one never harms another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldKey {
    /// When the field was stored, in milliseconds since 1970. It is 0 for version 1's field.
    pub time: u64,
    /// The tab that stored the field.
    pub tab: u32,
    pub retention: Retention,
    /// The fingerprint of the field's cells.
    pub fingerprint: u32,
}

impl FieldKey {
    /// Returns `None` if the record is not a field.
    pub fn of(key: &str, record: &[u8]) -> Option<Self> {
        if key == FIELD_KEY_START {
            let fingerprint = StoredField::decode(record).map_or(0, |stored| stored.cells.fingerprint());
            return Some(Self { time: 0, tab: 0, retention: Retention::Edited, fingerprint });
        }
        let mut parts = key.strip_prefix(FIELD_KEY_START)?.split('.').skip(1);
        let mut number = || u64::from_str_radix(parts.next()?, 16).ok();
        let parsed = Self {
            time: number().filter(|time| time >> 48 == 0)?,
            tab: number()? as u32,
            retention: *RETENTIONS.get(number()? as usize)?,
            fingerprint: number()? as u32,
        };
        Some(parsed).filter(|parsed| parsed.to_string() == key)
    }
}

impl fmt::Display for FieldKey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { time, tab, retention, fingerprint } = *self;
        if time == 0 {
            return out.write_str(FIELD_KEY_START);
        }
        write!(out, "{FIELD_KEY_START}.{time:012x}.{tab:08x}.{}.{fingerprint:08x}", retention as u8)
    }
}
