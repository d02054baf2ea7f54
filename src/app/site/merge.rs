//! Adds a backup to what is stored. No game or pattern is ever replaced.

use serde_bytes::ByteBuf;

use super::backup::Backup;
use crate::app::life::kept::{FIELD_KEY, Kept, PATTERN_KEY_START};
use crate::app::stored::keys::{Entropy, SET_ASIDE};
use crate::app::stored::settings::{self, Setting, Settings};
use crate::app::stored::storage::Storage;
use crate::app::twenty48::record::{self, Record};
use crate::app::ui::text::{Language, text};
use crate::checksum::CRC_32;

/// The backup's settings, apart from which screen is shown.
pub fn settings(backup: &Backup) -> Vec<Setting> {
    let stored = backup.storage.iter().find(|(key, _)| key == settings::KEY);
    let settings = stored.and_then(|(_, text)| Settings::decode(text).ok());
    settings.iter().flat_map(Settings::each).filter(|setting| !matches!(setting, Setting::Screen(_))).collect()
}

/// Stores the games, and whatever else has no value here yet. Returns how many games were new.
pub fn games(backup: &Backup, storage: &mut Storage, entropy: &mut Entropy) -> usize {
    let identity = |stored: &str| Record::decode(stored).ok().map(|record| (record.summary, record.replay.setup));
    let mut known: Vec<_> = storage.records(record::KEY_START).iter().filter_map(|(_, game)| identity(game)).collect();
    let count_before = known.len();
    for (key, value) in backup.storage.iter().filter(|(key, _)| key != settings::KEY) {
        let is_free = storage.get(key).is_none();
        if !key.starts_with(record::KEY_START) {
            if is_free {
                storage.set(key, Some(value));
            }
        } else if let Some(game) = identity(value).filter(|game| !known.contains(game)) {
            let key = if is_free { key.clone() } else { entropy.new_key(record::KEY_START, game.0.started) };
            storage.set(&key, Some(value));
            known.push(game);
        }
    }
    known.len() - count_before
}

/// The backup's patterns as records to write, and how many it has. Its field becomes one more pattern.
pub fn patterns(
    imported: Vec<(String, ByteBuf)>,
    stored: &[(String, Vec<u8>)],
    language: Language,
) -> (Vec<(String, Vec<u8>)>, usize) {
    let mut writes = Vec::new();
    let mut count = 0;
    for (key, bytes) in imported {
        if key.starts_with(SET_ASIDE) {
            writes.push((key, bytes.into_vec()));
            continue;
        }
        let Some(mut pattern) = Kept::decode(&bytes).ok().filter(|_| Kept::is_key(&key)) else { continue };
        count += 1;
        let namesake = stored.iter().find(|(other, _)| *other == key).and_then(|(_, bytes)| Kept::decode(bytes).ok());
        if key == FIELD_KEY {
            pattern.name = text!("Imported field", "読み込んだ盤面").get(language).to_owned();
        } else if namesake.is_some_and(|known| known.pattern == pattern.pattern) {
            continue;
        }
        // The contents name the key, so that a second import adds nothing and no other pattern is hit.
        let sum = CRC_32.checksum(&pattern.pattern);
        let id = key.trim_start_matches(PATTERN_KEY_START);
        writes.push((format!("{PATTERN_KEY_START}{id}.{sum:08x}"), pattern.encode()));
    }
    (writes, count)
}
