//! The user's saved patterns. Only their names and thumbnails are held, and only once the library has been opened.

use std::collections::{BTreeMap, BTreeSet};

use super::commands::LibraryCommand;
use super::ids::Id;
use crate::app::life::Context;
use crate::app::life::files::PendingPattern;
use crate::app::life::guide::GuideRequest;
use crate::app::life::storage::{FieldTraits, PATTERN_KEY_START, RecordSummary, StoredCells, StoredField};
use crate::app::life::worker::{OpenTarget, PatternSource};
use crate::app::shell::{Effect, RequestId, Trash, WorkerId};
use crate::app::stored::{Extent, RecordSet, keys};
use crate::app::ui::text;

/// More summaries than this are read all together, so that the list is not built again for each.
const MAX_SINGLE_READS: usize = 16;

/// What is to be done with a pattern once its record has been read.
#[derive(PartialEq)]
pub enum PatternUse {
    Open(OpenTarget),
    Rename(String),
    Delete,
    Animate,
}

#[derive(Default)]
pub struct SavedPatterns {
    /// The order of the keys is the order in which the patterns were saved.
    summaries: BTreeMap<String, RecordSummary>,
    /// This changes whenever the summaries do.
    revision: u32,
    /// The keys of the patterns that are new or have changed, and whose summaries have not been asked for.
    unread: BTreeSet<String>,
    /// The keys whose summaries are on their way.
    coming: BTreeSet<String>,
    /// The keys of the records that are being read, each with the reason.
    awaited: Vec<(String, PatternUse)>,
    trash: Trash<StoredField>,
    /// The writes that the database has yet to confirm, each with its pattern's name.
    saving: Vec<(RequestId, String)>,
}

impl SavedPatterns {
    pub fn summaries(&self) -> &BTreeMap<String, RecordSummary> {
        &self.summaries
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn is_loading(&self) -> bool {
        !self.coming.is_empty() || self.awaited.iter().any(|(_, purpose)| *purpose != PatternUse::Animate)
    }

    /// Brings the summaries up to date, since they are being shown.
    pub fn refresh(&mut self, context: &mut Context) {
        let unread = std::mem::take(&mut self.unread);
        self.coming.extend(unread.iter().cloned());
        if unread.len() > MAX_SINGLE_READS {
            return context.read_part(PATTERN_KEY_START, Extent::Heads);
        }
        unread.iter().for_each(|key| context.read_part(key, Extent::Heads));
    }

    pub fn ask(&mut self, key: String, purpose: PatternUse, context: &mut Context) {
        if self.awaited.iter().all(|(other, _)| *other != key) {
            context.read_records(&key);
        }
        self.awaited.push((key, purpose));
    }

    /// Returns the pattern that was read to be opened, if this is that.
    pub fn read(&mut self, reading: &RecordSet, context: &mut Context) -> Option<PendingPattern> {
        match reading.extent {
            Extent::Keys => {
                let keys: BTreeSet<_> = reading.records.iter().map(|(key, _)| key).collect();
                self.summaries.retain(|key, _| !reading.covers(key) || keys.contains(key));
                // A renamed pattern is the one record that was changed.
                let is_unread = |key: &&String| **key == reading.start || !self.summaries.contains_key(*key);
                self.unread.extend(keys.into_iter().filter(is_unread).cloned());
            }
            Extent::Heads => {
                self.summaries.retain(|key, _| !reading.covers(key));
                self.coming.retain(|key| !key.starts_with(&reading.start));
                for (key, bytes) in &reading.records {
                    self.note(key.clone(), RecordSummary::read(key, bytes, reading, context));
                }
            }
            _ => return self.use_record(reading, context),
        }
        self.revision += 1;
        None
    }

    fn use_record(&mut self, reading: &RecordSet, context: &mut Context) -> Option<PendingPattern> {
        let key = &reading.start;
        let purposes: Vec<_> = self.awaited.extract_if(.., |(own, _)| own == key).map(|(_, purpose)| purpose).collect();
        let Some(bytes) = reading.get(key) else {
            if purposes.iter().any(|purpose| *purpose != PatternUse::Animate) {
                context.warn(text!(
                    "That pattern could not be read. Try again.",
                    "そのパターンを読めませんでした。もう一度お試しください。"
                ));
            }
            return None;
        };
        let Some(mut pattern) = StoredField::read(key, bytes, context) else {
            self.note(key.clone(), None);
            return None;
        };
        let mut target = None;
        for purpose in purposes {
            match purpose {
                PatternUse::Open(wanted) => target = Some(wanted),
                PatternUse::Rename(name) => {
                    pattern.name = name;
                    self.put(key.clone(), pattern.clone(), context);
                }
                PatternUse::Delete => {
                    self.delete(key.clone(), pattern, context);
                    return None;
                }
                PatternUse::Animate => {
                    let request = GuideRequest::Animation(key.clone(), Some(pattern.cells.present.clone()));
                    context.ask(WorkerId::Guide, &request);
                }
            }
        }
        // The library has its own copy, so the field that this becomes counts only as an opened one.
        let StoredField { name, view, cells, .. } = pattern;
        let source = PatternSource::Stored(Box::new(StoredCells { traits: FieldTraits::OPENED, ..cells }), name);
        Some(PendingPattern {
            camera: (!view.is_framed).then_some(view.camera),
            ..PendingPattern::new(source, target?)
        })
    }

    /// Brings back the patterns that an older build set aside and this one can read.
    pub fn recover(&mut self, set_aside: RecordSet, context: &mut Context) {
        let recovered = context.recover_records(set_aside, PATTERN_KEY_START, |bytes| StoredField::decode(bytes).ok());
        self.unread.extend(recovered.into_iter().map(|(key, _)| key));
    }

    /// Takes a pattern that the worker has written. The same cells under the same name are saved once.
    pub fn add(&mut self, record: &[u8], context: &mut Context) {
        let pattern = match StoredField::decode(record) {
            Ok(pattern) => pattern,
            Err(why) => {
                context.warn(why.explain(text!("The pattern", "このパターン")));
                return;
            }
        };
        // A key ends with the fingerprint of its cells, so that a twin is found without reading any.
        let ending = keys::beside("", &pattern.cells.present);
        let twin = self.summaries.iter().find(|(key, known)| known.name == pattern.name && key.ends_with(&ending));
        let epoch = context.epoch();
        let key =
            twin.map_or_else(|| context.entropy().new_key(PATTERN_KEY_START, epoch) + &ending, |(key, _)| key.clone());
        let name = pattern.name.clone();
        let write = self.put(key, pattern, context);
        self.saving.push((write, name));
    }

    pub fn on_written(&mut self, write: RequestId, is_stored: bool, context: &mut Context) {
        let Some(place) = self.saving.iter().position(|(awaited, _)| *awaited == write) else { return };
        let (_, name) = self.saving.remove(place);
        if is_stored {
            context.confirm(text!("Saved “{name}” to the library.", "「{name}」を図鑑に保存しました。"));
            context.request(Effect::Reveal(Id::SavedBox.into()));
            context.note_work_worth_keeping();
        } else {
            context.warn(text!(
                "Storage is blocked or full, so “{name}” may be lost when this page closes. Export it from Settings.",
                "保存領域が使えないか満杯のため、「{name}」はページを閉じると失われることがあります。設定から書き出してください。"
            ));
        }
    }

    fn delete(&mut self, key: String, deleted: StoredField, context: &mut Context) {
        self.note(key.clone(), None);
        context.write_records(vec![(key.clone(), None)]);
        let words = |count| match count {
            1 => text!("Pattern deleted.", "パターンを削除しました。"),
            _ => text!("{count} patterns deleted.", "{count}個のパターンを削除しました。"),
        };
        self.trash.add((key, deleted), words, LibraryCommand::Undelete, context);
    }

    pub fn undelete(&mut self, context: &mut Context) {
        for (key, pattern) in self.trash.empty() {
            self.put(key, pattern, context);
        }
    }

    fn put(&mut self, key: String, pattern: StoredField, context: &mut Context) -> RequestId {
        let bytes = pattern.encode();
        self.note(key.clone(), Some(RecordSummary::of(pattern, bytes.len())));
        context.write_records(vec![(key, Some(bytes))])
    }

    fn note(&mut self, key: String, summary: Option<RecordSummary>) {
        self.revision += 1;
        match summary {
            Some(summary) => self.summaries.insert(key, summary),
            None => self.summaries.remove(&key),
        };
    }
}
