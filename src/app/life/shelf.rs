//! The user's own patterns, and the last kept state of the field: a mirror of the database.

use litemap::LiteMap;
use serde_bytes::ByteBuf;

use super::kept::{FIELD_KEY, Kept, PATTERN_KEY_START};
use crate::app::context::{Context, set_aside_notice};
use crate::app::event::Effect;
use crate::app::text::text;
use crate::checksum::CRC_32;

#[derive(Default)]
pub struct Shelf {
    /// By key, which puts them in the order that they were saved.
    pub(super) patterns: LiteMap<String, Kept>,
    /// In its stored form. A restarted worker starts from this.
    pub(super) field: Option<Vec<u8>>,
    /// So that deleting can be undone.
    pub(super) last_deleted: Option<(String, Kept)>,
}

impl Shelf {
    pub(super) fn read(&mut self, records: &[(String, Vec<u8>)], context: &mut Context) {
        for (key, bytes) in records.iter().filter(|(key, _)| Kept::is_key(key)) {
            match Kept::decode(bytes) {
                Ok(_) if key == FIELD_KEY => _ = self.field.get_or_insert_with(|| bytes.clone()),
                Ok(pattern) => _ = self.patterns.insert(key.clone(), pattern),
                Err(why) => {
                    Self::set_aside(key, bytes.clone(), context);
                    context.warn(set_aside_notice(why));
                }
            }
        }
    }

    pub(super) fn set_aside(key: &str, bytes: Vec<u8>, context: &mut Context) {
        context.request(Effect::WriteRecord(
            format!("set-aside.{:08x}.{key}", CRC_32.checksum(&bytes[..bytes.len() / 2])),
            Some(bytes),
        ));
        context.request(Effect::WriteRecord(key.to_owned(), None));
    }

    pub(super) fn put(&mut self, key: String, pattern: Kept, context: &mut Context) {
        context.request(Effect::WriteRecord(key.clone(), Some(pattern.encode())));
        self.patterns.insert(key, pattern);
    }

    pub(super) fn delete(&mut self, key: &str, context: &mut Context) {
        if let Some(deleted) = self.patterns.remove(key) {
            context.request(Effect::WriteRecord(key.to_owned(), None));
            self.last_deleted = Some((key.to_owned(), deleted));
        }
    }

    /// The database's records, and whatever it has refused to take.
    pub(in crate::app) fn with_unsaved(&self, records: &[(String, Vec<u8>)]) -> Vec<(String, ByteBuf)> {
        let held = self.patterns.iter().map(|(key, pattern)| (key.clone(), pattern.encode()));
        let held = held.chain(self.field.clone().map(|field| (FIELD_KEY.to_owned(), field)));
        let unsaved = held.filter(|(key, _)| records.iter().all(|(stored, _)| stored != key));
        records.iter().cloned().chain(unsaved).map(|(key, bytes)| (key, bytes.into())).collect()
    }

    /// Adds a backup's patterns, and returns how many there were. Its field becomes one more, so none is replaced.
    pub(in crate::app) fn import(&mut self, records: Vec<(String, ByteBuf)>, context: &mut Context) -> usize {
        let mut count = 0;
        for (key, bytes) in records {
            let Some(mut pattern) = Kept::decode(&bytes).ok().filter(|_| Kept::is_key(&key)) else {
                context
                    .effects
                    .extend(key.starts_with("set-aside.").then(|| Effect::WriteRecord(key, Some(bytes.into_vec()))));
                continue;
            };
            if key == FIELD_KEY {
                pattern.name = text!("Imported field", "読み込んだ盤面").get(context.language()).to_owned();
            }
            // The contents name the key, so that a second import adds nothing and no other pattern is hit.
            let sum = CRC_32.checksum(&pattern.pattern);
            if self.patterns.get(&key).is_none_or(|known| known.pattern != pattern.pattern) {
                self.put(
                    format!("{PATTERN_KEY_START}{}.{sum:08x}", key.trim_start_matches(PATTERN_KEY_START)),
                    pattern,
                    context,
                );
            }
            count += 1;
        }
        count
    }
}
