//! Exports and imports, one at a time, so that each finds what the one before has stored.

use std::collections::VecDeque;

use super::backup::Backup;
use super::effect::SiteEffect;
use crate::app::shell::{Outbox, RequestId, SiteMessage, WorkerId};
use crate::app::site::import::protocol::{ImportAdditions, MergeResult, StoredData};
use crate::app::stored::{DatabaseRequest, RecordSet, Setting, Storage};
use crate::app::ui::{Language, Text, text};

pub enum Transfer {
    Export,
    Import,
}

/// How far the first transfer has come.
#[derive(Default)]
enum TransferState {
    #[default]
    Reading,
    /// The worker has been told that key-value storage holds this.
    Merging(Vec<(String, String)>),
    /// The additions are being stored. The text is shown if that succeeds.
    Writing(Text),
}

#[derive(Default)]
pub struct Transfers {
    queue: VecDeque<Transfer>,
    state: TransferState,
    /// Whether the import's worker has been given its file.
    is_attached: bool,
    outbox: Outbox,
    effects: Vec<SiteEffect>,
}

impl Transfers {
    pub fn take_effects(&mut self) -> Vec<SiteEffect> {
        let for_worker = self.outbox.take().into_iter().map(|(worker, effect)| SiteEffect::Worker(worker, effect));
        self.effects.drain(..).chain(for_worker).collect()
    }

    pub fn add(&mut self, transfer: Transfer) {
        self.queue.push_back(transfer);
        if self.queue.len() == 1 {
            self.read();
        }
    }

    fn read(&mut self) {
        self.state = TransferState::Reading;
        self.effects.push(SiteEffect::Database(DatabaseRequest::Read(String::new())));
    }

    fn finish(&mut self) {
        if let Some(Transfer::Import) = self.queue.pop_front() {
            self.outbox.close(WorkerId::Import);
            self.is_attached = false;
        }
        self.state = TransferState::Reading;
        if !self.queue.is_empty() {
            self.read();
        }
    }

    /// Returns what the user should be told.
    pub fn on_reading(&mut self, reading: RecordSet, storage: &Storage, language: Language) -> Option<SiteMessage> {
        let TransferState::Reading = self.state else { return None };
        let RecordSet { records, is_whole, .. } = reading;
        let transfer = self.queue.front()?;
        let storage = storage.records("");
        if let Transfer::Import = transfer {
            if !std::mem::replace(&mut self.is_attached, true) {
                self.effects.push(SiteEffect::AttachBackup);
            }
            self.state = TransferState::Merging(storage.clone());
            let database = records.into_iter().map(|(key, bytes)| (key, bytes.into())).collect();
            self.outbox.ask(WorkerId::Import, &StoredData { storage, database, is_whole, language });
            return None;
        }
        let file = Backup::of(storage, records).encode();
        self.effects.push(SiteEffect::Download("gridplay-data.gridplay".to_owned(), file));
        self.finish();
        if is_whole {
            return None;
        }
        self.effects.push(SiteEffect::CloseSettings);
        Some(SiteMessage::Warn(text!(
            "Storage could not be read, so the file lacks the fields, patterns and past games that are there.",
            "保存領域を読めなかったため、そこにある盤面・パターン・過去のゲームはファイルに含まれていません。"
        )))
    }

    /// Stores what the worker has found, or with `None` hears that it has died. Returns the settings that have changed,
    /// or why nothing has.
    pub fn on_merged(&mut self, merged: Option<MergeResult>, storage: &mut Storage) -> Result<Vec<Setting>, Text> {
        let TransferState::Merging(told) = &self.state else { return Ok(Vec::new()) };
        let why = match merged {
            Some(Ok(additions)) => {
                let was = |key: &String| told.iter().find(|(known, _)| known == key).map(|(_, value)| value);
                if additions.storage.iter().all(|(key, _)| storage.get(key).as_ref() == was(key)) {
                    return Ok(self.store(additions, storage));
                }
                // A move has been made meanwhile, and would be overwritten.
                self.read();
                return Ok(Vec::new());
            }
            Some(Err(why)) => why.explain(text!("The file", "このファイル")),
            None => text!(
                "The file could not be read. Check the connection.",
                "ファイルを読めませんでした。接続を確認してください。"
            ),
        };
        self.finish();
        Err(why.then(&text!("Nothing was imported.", "何も読み込んでいません。")))
    }

    fn store(&mut self, additions: ImportAdditions, storage: &mut Storage) -> Vec<Setting> {
        let ImportAdditions { games, patterns, .. } = additions;
        for (key, value) in &additions.storage {
            storage.set(key, Some(value));
        }
        let changes = additions.database.into_iter().map(|(key, bytes)| (key, Some(bytes.into_vec()))).collect();
        self.effects.push(SiteEffect::Database(DatabaseRequest::Write(RequestId::default(), changes)));
        self.state = TransferState::Writing(text!(
            "Imported. New games: {games}. New patterns: {patterns}.",
            "読み込みました。新しいゲーム：{games}、新しいパターン：{patterns}。"
        ));
        additions.settings.iter().filter_map(|(name, value)| Setting::parse(name, value)).collect()
    }

    /// Returns what the user should be told.
    pub fn on_written(&mut self, is_stored: bool) -> Option<SiteMessage> {
        let TransferState::Writing(summary) = &self.state else { return None };
        let message = if is_stored {
            SiteMessage::Tell(summary.clone())
        } else {
            SiteMessage::Warn(text!(
                "Storage is blocked or full. What you imported is here now, but may be gone when this page closes.",
                "保存領域が使えないか満杯です。読み込んだデータは今は使えますが、ページを閉じると失われることがあります。"
            ))
        };
        self.finish();
        Some(message)
    }
}
