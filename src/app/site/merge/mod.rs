//! Adds a backup to what is stored. Nothing here is lost or undone, and a second import changes nothing.

mod games;
mod patterns;

use super::backup::Backup;
use crate::app::stored::database::{Change, Reading};
use crate::app::stored::keys::SET_ASIDE;
use crate::app::stored::settings::{self, Setting};
use crate::app::stored::storage::Storage;
use crate::app::twenty48::record::{KEY_START, POINTER_START};
use crate::app::ui::text::Language;

/// What a merge has brought.
pub struct Merged {
    pub games: usize,
    pub patterns: usize,
    /// For the database. Key-value storage has been written.
    pub changes: Vec<Change>,
}

/// The backup's settings that have never been chosen here. Those that would change what is on the screen are left out.
pub fn settings(backup: &Backup, storage: &Storage) -> Vec<Setting> {
    let chosen = |text: Option<&String>| text.and_then(|text| settings::chosen(text).ok()).unwrap_or_default();
    let own = chosen(storage.get(settings::KEY).as_ref());
    let has_game = games::has_any_in_progress(storage);
    let mut imported = chosen(backup.storage.iter().find(|(key, _)| key == settings::KEY).map(|(_, text)| text));
    imported.retain(|setting| match setting {
        Setting::Screen(_) => false,
        Setting::Size(_) | Setting::Rules(_) if has_game => false,
        _ => own.iter().all(|own| own.written().0 != setting.written().0),
    });
    imported
}

/// Everything but the settings. `stored` is the whole database.
pub fn records(backup: Backup, stored: &Reading, storage: &mut Storage, language: Language) -> Merged {
    let (games, mut changes) = games::merge(&backup.storage, stored, storage);
    for (key, value) in &backup.storage {
        let is_merged = key == settings::KEY || key.starts_with(KEY_START) || key.starts_with(POINTER_START);
        if !is_merged && storage.get(key).is_none() {
            storage.set(key, Some(value));
        }
    }
    let new_patterns = patterns::merge(&backup.database, stored, language);
    let patterns = new_patterns.len();
    changes.extend(new_patterns);
    let set_aside = backup.database.into_iter().filter(|(key, _)| key.starts_with(SET_ASIDE));
    changes.extend(set_aside.map(|(key, bytes)| (key, Some(bytes.into_vec()))));
    Merged { games, patterns, changes }
}
