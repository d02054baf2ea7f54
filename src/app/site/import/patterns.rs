//! A backup's patterns and fields. One that is here already stays as it is, whatever it has been renamed to.

use serde_bytes::ByteBuf;
use strum::VariantArray;

use super::protocol::StoredData;
use crate::app::life::storage::field_key::FieldKey;
use crate::app::life::storage::format::{PATTERN_KEY_START, Retention, StoredField};
use crate::app::stored::keys;
use crate::app::ui::{Language, Text, text};

/// The id of every pattern that was a field.
const FIELD_ID: &str = "field";

/// What tells a pattern from others.
struct PatternIdentity {
    id: String,
    name: String,
    fingerprint: u32,
    /// Whether it is a field that was only opened, perhaps from a saved pattern.
    is_copy: bool,
}

impl PatternIdentity {
    fn of_pattern(key: &str, pattern: &StoredField) -> Option<Self> {
        // An import may have added to the key.
        let id = key.strip_prefix(PATTERN_KEY_START)?.split('.').next()?.to_owned();
        let is_copy = id == FIELD_ID && pattern.cells.traits.retention < Retention::Edited;
        Some(Self { id, name: pattern.name.clone(), fingerprint: pattern.cells.fingerprint(), is_copy })
    }

    fn of_field(key: FieldKey) -> Self {
        Self { id: FIELD_ID.to_owned(), name: String::new(), fingerprint: key.fingerprint, is_copy: false }
    }

    /// Whether this one adds nothing to another.
    fn repeats(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint && (self.is_copy || self.id == other.id || self.name == other.name)
    }
}

/// The records to write. Fields become saved patterns, so that they push nothing out of Recent.
pub fn merge(imported: &[(String, ByteBuf)], here: &StoredData) -> Vec<(String, ByteBuf)> {
    let identity = |(key, bytes): &(String, ByteBuf)| match FieldKey::of(key, bytes) {
        Some(field) => Some(PatternIdentity::of_field(field)),
        None if key.starts_with(PATTERN_KEY_START) => {
            PatternIdentity::of_pattern(key, &StoredField::decode(bytes).ok()?)
        }
        None => None,
    };
    let mut known: Vec<_> = here.database.iter().filter_map(identity).collect();
    let mut changes = Vec::new();
    let patterns = imported.iter().filter_map(|(key, bytes)| {
        Some((key.clone(), StoredField::decode(bytes).ok().filter(|_| key.starts_with(PATTERN_KEY_START))?))
    });
    for (key, pattern) in patterns.chain(fields_as_patterns(imported, here.language)) {
        let Some(identity) = PatternIdentity::of_pattern(&key, &pattern) else { continue };
        if known.iter().any(|other| identity.repeats(other)) {
            continue;
        }
        let bytes = pattern.encode();
        let is_free = here.is_whole && here.database.iter().all(|(other, _)| *other != key);
        changes.push((if is_free { key } else { keys::beside(&key, &bytes) }, bytes.into()));
        known.push(identity);
    }
    changes
}

/// The latest field, and those that the user has changed, latest first.
fn fields_as_patterns(
    imported: &[(String, ByteBuf)],
    language: Language,
) -> impl Iterator<Item = (String, StoredField)> {
    let fields = || imported.iter().filter_map(|(key, bytes)| Some((FieldKey::of(key, bytes)?, bytes)));
    let latest = fields().filter(|(key, _)| key.retention != Retention::Spare).map(|(key, _)| key.time).max();
    let wanted = fields().rev().filter(move |(key, _)| key.retention == Retention::Edited || Some(key.time) == latest);
    wanted.filter_map(move |(_, bytes)| {
        let field = StoredField::decode(bytes).ok()?;
        let key = format!("{PATTERN_KEY_START}{FIELD_ID}.{:08x}", field.cells.fingerprint());
        let title = text!("Imported field", "読み込んだ盤面");
        let name = match field.name.as_str() {
            "" => title,
            name if Language::VARIANTS.iter().any(|&language| name.starts_with(title.get(language))) => {
                Text::plain(name)
            }
            name => text!("Imported field: {name}", "読み込んだ盤面：{name}"),
        };
        Some((key, StoredField { name: name.get(language).to_owned(), ..field }))
    })
}
