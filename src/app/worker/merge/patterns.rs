//! A backup's patterns and fields. One that is here already stays as it is, whatever it has been renamed to.

use serde_bytes::ByteBuf;

use crate::app::life::field_key::FieldKey;
use crate::app::life::kept::{Kept, PATTERN_KEY_START, Worth};
use crate::app::site::import::Inventory;
use crate::app::stored::keys;
use crate::app::ui::choice::Choice;
use crate::app::ui::text::{Language, Text, text};

/// The id of every pattern that was a field.
const FIELD_ID: &str = "field";

/// What tells a pattern from others.
struct Likeness {
    id: String,
    name: String,
    fingerprint: u32,
    /// Whether it is a field that was only opened, perhaps from a saved pattern.
    is_copy: bool,
}

impl Likeness {
    fn of_pattern(key: &str, kept: &Kept) -> Option<Self> {
        // An import may have added to the key.
        let id = key.strip_prefix(PATTERN_KEY_START)?.split('.').next()?.to_owned();
        let is_copy = id == FIELD_ID && kept.cells.nature.worth < Worth::Edited;
        Some(Self { id, name: kept.name.clone(), fingerprint: kept.cells.fingerprint(), is_copy })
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
pub fn merge(imported: &[(String, ByteBuf)], here: &Inventory) -> Vec<(String, ByteBuf)> {
    let likeness = |(key, bytes): &(String, ByteBuf)| match FieldKey::of(key, bytes) {
        Some(field) => Some(Likeness::of_field(field)),
        None if key.starts_with(PATTERN_KEY_START) => Likeness::of_pattern(key, &Kept::decode(bytes).ok()?),
        None => None,
    };
    let mut known: Vec<_> = here.database.iter().filter_map(likeness).collect();
    let mut changes = Vec::new();
    let patterns = imported.iter().filter_map(|(key, bytes)| {
        Some((key.clone(), Kept::decode(bytes).ok().filter(|_| key.starts_with(PATTERN_KEY_START))?))
    });
    for (key, pattern) in patterns.chain(fields_as_patterns(imported, here.language)) {
        let Some(likeness) = Likeness::of_pattern(&key, &pattern) else { continue };
        if known.iter().any(|other| likeness.repeats(other)) {
            continue;
        }
        let bytes = pattern.encode();
        let is_free = here.is_whole && here.database.iter().all(|(other, _)| *other != key);
        changes.push((if is_free { key } else { keys::beside(&key, &bytes) }, bytes.into()));
        known.push(likeness);
    }
    changes
}

/// The latest field, and those that the user has changed, latest first.
fn fields_as_patterns(imported: &[(String, ByteBuf)], language: Language) -> impl Iterator<Item = (String, Kept)> {
    let fields = || imported.iter().filter_map(|(key, bytes)| Some((FieldKey::of(key, bytes)?, bytes)));
    let latest = fields().filter(|(key, _)| key.worth != Worth::Spare).map(|(key, _)| key.time).max();
    let wanted = fields().rev().filter(move |(key, _)| key.worth == Worth::Edited || Some(key.time) == latest);
    wanted.filter_map(move |(_, bytes)| {
        let field = Kept::decode(bytes).ok()?;
        let key = format!("{PATTERN_KEY_START}{FIELD_ID}.{:08x}", field.cells.fingerprint());
        let title = text!("Imported field", "読み込んだ盤面");
        let name = match field.name.as_str() {
            "" => title,
            name if Language::ALL.iter().any(|&language| name.starts_with(title.get(language))) => Text::plain(name),
            name => text!("Imported field: {name}", "読み込んだ盤面：{name}"),
        };
        Some((key, Kept { name: name.get(language).to_owned(), ..field }))
    })
}
