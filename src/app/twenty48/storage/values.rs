//! Reads the small versioned records that 2048 keeps in key-value storage.

use std::collections::BTreeMap;

use super::format::decode_text;
use crate::app::stored::Versioned;
use crate::app::twenty48::Context;

/// Returns each record whose key starts with `key_start`. A record that cannot be read is set aside.
pub fn read_values<T: Versioned>(key_start: &str, context: &mut Context) -> BTreeMap<String, T> {
    let mut values = BTreeMap::new();
    for (key, stored) in context.storage().records(key_start) {
        match decode_text(&stored) {
            Ok(value) => _ = values.insert(key, value),
            Err(why) => {
                context.storage().set_aside(&key);
                context.warn(why.set_aside_notice());
            }
        }
    }
    values
}
