//! The rule files that the user has opened, as a mirror of the database. Only the worker parses them.

use std::collections::BTreeMap;

use serde_bytes::ByteBuf;

use super::commands::RuleCommand;
use super::ids::Id;
use crate::app::life::Context;
use crate::app::life::field::WorkerConnection;
use crate::app::life::worker::LifeRequest;
use crate::app::shell::RequestId;
use crate::app::stored::RecordSet;
use crate::app::ui::{Button, Row, Text, View, text};

/// A rule file's key is this and then its rule's name.
pub const RULE_KEY_START: &str = "rule.";

#[derive(Default)]
pub struct StoredRuleFiles {
    /// The keys are the rules' names.
    records: BTreeMap<String, ByteBuf>,
    /// Whether the worker has yet to be sent the records as they now are.
    pub is_worker_behind: bool,
    /// The write of a file that the user has just given, with its rule's name.
    storing: Option<(RequestId, String)>,
    /// The files that the notice's Undo brings back. One drop may replace several.
    displaced: Vec<(String, ByteBuf)>,
    /// The name of a rule that has been replaced, until a notice has said so.
    replaced: Option<String>,
}

impl StoredRuleFiles {
    pub fn read(&mut self, reading: RecordSet) {
        self.records.retain(|name, _| !reading.covers(&key(name)));
        for (key, bytes) in reading.records {
            self.records.insert(key.strip_prefix(RULE_KEY_START).unwrap_or(&key).to_owned(), bytes.into());
        }
        self.is_worker_behind = true;
    }

    pub fn update(&mut self, connection: &mut WorkerConnection, context: &mut Context) {
        if std::mem::take(&mut self.is_worker_behind) {
            connection.send(LifeRequest::RuleFiles(self.records.values().cloned().collect()), context);
        }
    }

    /// `is_given` says that the file came on its own, and not with a pattern.
    pub fn add(&mut self, name: String, record: ByteBuf, is_given: bool, context: &mut Context) {
        if self.storing.is_none() && !context.has_notice() {
            self.displaced.clear();
        }
        let (write, old) = self.put(&name, Some(record), context);
        if let Some(old) = old {
            self.displaced.push((name.clone(), old));
            self.replaced = Some(name.clone());
        }
        if is_given {
            self.storing = Some((write, name));
        }
    }

    pub fn on_written(&mut self, write: RequestId, is_stored: bool, context: &mut Context) {
        let Some((_, name)) = self.storing.take_if(|(awaited, _)| *awaited == write) else { return };
        if !is_stored {
            context.warn_of_storage();
        } else if let Some(name) = self.replaced.take() {
            let replaced = text!("Replaced the rule “{name}”.", "ルール「{name}」を置き換えました。");
            context.tell(replaced).offering_undo(RuleCommand::RestoreRule);
        } else if !context.has_notice() {
            let stored = text!("Kept the rule “{name}”.", "ルール「{name}」を保存しました。");
            context.tell(stored).offering(text!("Use it", "使う"), RuleCommand::SetRule(name));
        }
    }

    pub fn delete(&mut self, name: &str, context: &mut Context) {
        self.displaced = self.put(name, None, context).1.map(|old| (name.to_owned(), old)).into_iter().collect();
        let deleted = text!("Deleted the rule “{name}”.", "ルール「{name}」を削除しました。");
        context.tell(deleted).offering_undo(RuleCommand::RestoreRule);
    }

    pub fn restore(&mut self, context: &mut Context) {
        while let Some((name, record)) = self.displaced.pop() {
            self.put(&name, Some(record), context);
        }
    }

    /// Writes or deletes a file. Returns the write's id, and any different file that had the name.
    fn put(&mut self, name: &str, record: Option<ByteBuf>, context: &mut Context) -> (RequestId, Option<ByteBuf>) {
        let write = context.write_records(vec![(key(name), record.as_ref().map(|record| record.to_vec()))]);
        let old = self.records.remove(name).filter(|old| Some(old) != record.as_ref());
        if let Some(record) = record {
            self.records.insert(name.to_owned(), record);
        }
        self.is_worker_behind = true;
        (write, old)
    }

    pub fn show(&self, view: &mut View) {
        let row = |name: &String| Row {
            title: Text::plain(name),
            buttons: vec![
                Button::new(text!("Use", "使う"), &RuleCommand::UseRule(name.clone())),
                Button::new(text!("Delete", "削除"), &RuleCommand::DeleteRule(name.clone())),
            ],
            ..Row::default()
        };
        view.rows(Id::RuleFiles, self.records.keys().map(row).collect());
    }
}

fn key(name: &str) -> String {
    format!("{RULE_KEY_START}{name}")
}
