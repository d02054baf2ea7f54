//! Works out what a backup adds to what is stored. Nothing there is lost or undone, and a second import adds nothing.

use std::collections::VecDeque;
use std::io::BufReader;
use std::mem::take;

use serde_bytes::ByteBuf;

use super::contents::BackupContents;
use super::patterns::{PatternIdentity, PatternInFile};
use super::protocol::{ImportAdditions, ImportRequest, ImportResponse, StoredData};
use super::values::MergedValues;
use super::{games, patterns, reviews, searches};
use crate::app::life::rules::rule_files::RULE_KEY_START;
use crate::app::shell::workers::AttachedFile;
use crate::app::site::backup::BackupReader;
use crate::app::stored::keys::SET_ASIDE;
use crate::app::stored::{BATCH_BYTES, ReadError, Setting, settings};
use crate::app::twenty48::learning::finishes_daily_puzzle;
use crate::app::twenty48::storage::format::{KEY_START, POINTER_START};

pub struct ImportSession {
    reader: BackupReader<BufReader<Box<dyn AttachedFile>>>,
    contents: BackupContents,
    /// The records that are here. Those of fields and patterns are empty, and are known by their identities.
    database: Vec<(String, ByteBuf)>,
    identities: Vec<PatternIdentity>,
    /// The patterns that are still to be stored.
    queue: VecDeque<PatternInFile>,
}

impl ImportSession {
    pub fn open(file: Box<dyn AttachedFile>) -> Result<Self, ReadError> {
        let mut reader = BackupReader::open(BufReader::with_capacity(BATCH_BYTES / 4, file))?;
        let contents = BackupContents::read(&mut reader)?;
        Ok(Self { reader, contents, database: Vec::new(), identities: Vec::new(), queue: VecDeque::new() })
    }

    pub fn answer(&mut self, request: ImportRequest) -> ImportResponse {
        match request {
            ImportRequest::Note(records) => {
                self.note(records);
                Ok(ImportAdditions::default())
            }
            ImportRequest::Merge(mut here) => {
                self.note(take(&mut here.database));
                here.database = take(&mut self.database);
                let additions = merge(&self.contents, &here);
                self.queue = patterns::merge(self.contents.patterns.clone(), take(&mut self.identities), &here).into();
                self.add_patterns(ImportAdditions { patterns: self.queue.len(), ..additions })
            }
            ImportRequest::More => self.add_patterns(ImportAdditions::default()),
        }
    }

    fn note(&mut self, records: Vec<(String, ByteBuf)>) {
        for (key, mut bytes) in records {
            if patterns::holds_cells(&key) {
                self.identities.extend(PatternIdentity::of_record(&key, &take(&mut bytes)));
            }
            self.database.push((key, bytes));
        }
    }

    /// Adds a batch of the queue.
    fn add_patterns(&mut self, mut additions: ImportAdditions) -> ImportResponse {
        let mut size = 0;
        while size < BATCH_BYTES
            && let Some(pattern) = self.queue.pop_front()
        {
            let bytes = self.reader.bytes_at(pattern.place.clone())?;
            size += bytes.len();
            additions.database.push(pattern.into_record(&bytes)?);
        }
        Ok(ImportAdditions { has_more: !self.queue.is_empty(), ..additions })
    }
}

/// Merges all but the fields and the patterns.
fn merge(backup: &BackupContents, here: &StoredData) -> ImportAdditions {
    let mut values = MergedValues::new(&here.storage);
    let settings = merge_settings(backup, &mut values);
    let (games, mut database) = games::merge(&backup.storage, here, &mut values);
    for (key, value) in &backup.storage {
        let is_merged = key == settings::KEY || key.starts_with(KEY_START) || key.starts_with(POINTER_START);
        if !is_merged && values.get(key).is_none_or(|here| finishes_daily_puzzle(key, here, value)) {
            values.set(key, value.clone());
        }
    }
    database.extend(reviews::merge(&backup.database, here));
    database.extend(searches::merge(&backup.database, here));
    // A rule file that is here stays, since each pattern carries its own.
    let is_new = |key: &str| {
        key.starts_with(RULE_KEY_START) && here.has_database && here.database.iter().all(|own| own.0 != key)
    };
    database.extend(backup.database.iter().filter(|(key, _)| key.starts_with(SET_ASIDE) || is_new(key)).cloned());
    ImportAdditions { storage: values.into_changes(), database, settings, games, ..ImportAdditions::default() }
}

/// Takes the settings that have never been chosen here, apart from those that would change what is on the screen.
fn merge_settings(backup: &BackupContents, values: &mut MergedValues) -> Vec<(String, String)> {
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
