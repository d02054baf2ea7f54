//! Works out what a backup adds to what is stored. Nothing there is lost or undone, and a second import adds nothing.

use super::protocol::{ImportAdditions, MergeResult, StoredData};
use super::values::MergedValues;
use super::{games, patterns, reviews, searches};
use crate::app::life::rules::rule_files::RULE_KEY_START;
use crate::app::site::backup::Backup;
use crate::app::stored::keys::SET_ASIDE;
use crate::app::stored::{Setting, settings};
use crate::app::twenty48::storage::format::{KEY_START, POINTER_START};

pub fn merge(file: &[u8], here: &StoredData) -> MergeResult {
    let backup = Backup::decode(file)?;
    let mut values = MergedValues::new(&here.storage);
    let settings = merge_settings(&backup, &mut values);
    let (games, mut database) = games::merge(&backup.storage, here, &mut values);
    for (key, value) in &backup.storage {
        let is_merged = key == settings::KEY || key.starts_with(KEY_START) || key.starts_with(POINTER_START);
        if !is_merged && values.get(key).is_none() {
            values.set(key, value.clone());
        }
    }
    let patterns = patterns::merge(&backup.database, here);
    let pattern_count = patterns.len();
    database.extend(patterns);
    database.extend(reviews::merge(&backup.database, here));
    database.extend(searches::merge(&backup.database, here));
    // A rule file that is here stays, since each pattern carries its own.
    let is_new =
        |key: &str| key.starts_with(RULE_KEY_START) && here.is_whole && here.database.iter().all(|own| own.0 != key);
    database.extend(backup.database.into_iter().filter(|(key, _)| key.starts_with(SET_ASIDE) || is_new(key)));
    Ok(ImportAdditions { storage: values.into_changes(), database, settings, games, patterns: pattern_count })
}

/// Takes the settings that have never been chosen here, apart from those that would change what is on the screen.
fn merge_settings(backup: &Backup, values: &mut MergedValues) -> Vec<(String, String)> {
    let chosen = |text: Option<&str>| text.and_then(|text| settings::chosen(text).ok()).unwrap_or_default();
    let own = chosen(values.get(settings::KEY));
    let has_game = games::has_any_in_progress(values);
    let theirs = backup.storage.iter().find(|(key, _)| key == settings::KEY).map(|(_, text)| text.as_str());
    let is_wanted = |setting: &Setting| match setting {
        Setting::Screen(_) => false,
        Setting::Size(_) | Setting::Rules(_) if has_game => false,
        _ => own.iter().all(|own| own.written().0 != setting.written().0),
    };
    let mut taken = Vec::new();
    for setting in chosen(theirs).into_iter().filter(is_wanted) {
        values.set(settings::KEY, settings::with(setting, values.get(settings::KEY)));
        let (name, value) = setting.written();
        taken.push((name.to_owned(), value.to_owned()));
    }
    taken
}
