//! An index of every stored field: each tab's own, and those that have been replaced.

use std::collections::BTreeMap;

use super::field_key::FieldKey;
use super::format::Retention;
use super::summary::RecordSummary;
use crate::app::life::Context;
use crate::app::life::library::LibraryCommand;
use crate::app::life::worker::FieldRecord;
use crate::app::shell::{Locale, RequestId};
use crate::app::stored::{Extent, RecordSet};
use crate::app::ui::{Button, Row, Text, text};

/// The latest field of this many tabs stays stored, besides those in [`room_for`]. The library's note quotes those
/// limits.
const TABS: usize = 10;
/// Only a few fields of each retention may be larger than this, or editing one would soon fill the disk.
const LARGE_BYTES: usize = 1 << 20;
const ROOM_FOR_LARGE: usize = 3;

fn room_for(retention: Retention) -> usize {
    match retention {
        Retention::Spare => 0,
        Retention::Opened => 5,
        Retention::Edited => 50,
        Retention::Setup => 20,
    }
}

struct RecentField {
    key: FieldKey,
    /// This is read only when it is needed.
    summary: Option<RecordSummary>,
    is_summary_asked: bool,
}

impl RecentField {
    fn new(key: FieldKey, summary: Option<RecordSummary>) -> Self {
        Self { key, is_summary_asked: summary.is_some(), summary }
    }

    fn is_large(&self) -> bool {
        self.summary.as_ref().is_some_and(|summary| summary.size > LARGE_BYTES)
    }
}

#[derive(Default)]
pub struct RecentFields {
    /// The order of the keys is the order in which the fields were stored.
    fields: BTreeMap<String, RecentField>,
    /// This changes whenever the fields do.
    pub revision: u32,
    /// Whether the index may lack a record of the database, or have one that the database lacks.
    pub may_be_out_of_date: bool,
}

impl RecentFields {
    /// A record that cannot be read is set aside.
    pub fn read(&mut self, reading: &RecordSet, context: &mut Context) {
        self.revision += 1;
        self.fields.retain(|key, _| !reading.covers(key) || reading.get(key).is_some());
        self.may_be_out_of_date |= !reading.has_succeeded;
        for (text, bytes) in &reading.records {
            let Some(key) = FieldKey::of(text, bytes) else { continue };
            if reading.extent == Extent::Keys {
                self.fields.entry(text.clone()).or_insert(RecentField::new(key, None));
            } else if let Some(summary) = RecordSummary::read(text, bytes, reading, context) {
                self.fields.insert(text.clone(), RecentField::new(key, Some(summary)));
            } else {
                self.fields.remove(text);
            }
        }
    }

    /// Asks for the names, thumbnails and sizes that are not known.
    pub fn ask_for_summaries(&mut self, context: &mut Context) {
        for (key, field) in &mut self.fields {
            if !std::mem::replace(&mut field.is_summary_asked, true) {
                context.read_part(key, Extent::Heads);
            }
        }
    }

    /// Whether some field is known to be large, so that the others' sizes matter.
    pub fn has_large(&self) -> bool {
        self.fields.values().any(RecentField::is_large)
    }

    pub fn forget(&mut self, key: FieldKey) {
        self.fields.remove(&key.to_string());
    }

    pub fn key(&self, name: &str) -> Option<FieldKey> {
        self.fields.get(name).map(|stored| stored.key)
    }

    pub fn with_fingerprint(&self, fingerprint: u32) -> Option<FieldKey> {
        self.fields.values().map(|stored| stored.key).rfind(|key| key.fingerprint == fingerprint)
    }

    /// Returns the key of one tab's latest field, or with `None` of any tab's.
    pub fn latest(&self, tab: Option<u32>) -> Option<FieldKey> {
        self.fields.values().map(|stored| stored.key).rfind(|key| tab.is_none_or(|tab| tab == key.tab))
    }

    /// Writes a field in place of an earlier copy of it, and deletes the fields that are past the limits.
    pub fn write(
        &mut self,
        FieldRecord { bytes, name, thumbnail, retention, fingerprint }: FieldRecord,
        tab: u32,
        earlier: Option<FieldKey>,
        context: &mut Context,
    ) -> (FieldKey, RequestId) {
        // A clock that is put back must not make an old field the latest.
        let time = context.epoch().max(self.latest(None).map_or(0, |latest| latest.time) + 1);
        let key = FieldKey { time, tab, retention, fingerprint };
        let field = RecentField::new(key, Some(RecordSummary { name, thumbnail, size: bytes.len() }));
        self.fields.insert(key.to_string(), field);
        self.revision += 1;
        let mut changes = vec![(key.to_string(), Some(bytes.into_vec()))];
        if let Some(earlier) = earlier {
            self.fields.remove(&earlier.to_string());
        }
        for gone in earlier.into_iter().chain(self.surplus()) {
            self.fields.remove(&gone.to_string());
            changes.push((gone.to_string(), None));
        }
        (key, context.write_records(changes))
    }

    fn surplus(&self) -> Vec<FieldKey> {
        if self.may_be_out_of_date {
            return Vec::new();
        }
        let mut tabs = Vec::new();
        let mut wanted: Vec<&RecentField> = Vec::new();
        let mut surplus = Vec::new();
        // Version 1's field stays for good, as it was promised to.
        for field in self.fields.values().rev().filter(|field| field.key.time > 0) {
            let key = field.key;
            let is_in_use = tabs.len() < TABS && !tabs.contains(&key.tab);
            if is_in_use {
                tabs.push(key.tab);
            }
            let alike = || wanted.iter().filter(|other| other.key.retention == key.retention);
            let fits = !field.is_large() || alike().filter(|other| other.is_large()).count() < ROOM_FOR_LARGE;
            let is_new = alike().all(|other| other.key.fingerprint != key.fingerprint);
            if is_new && fits && alike().count() < room_for(key.retention) {
                wanted.push(field);
            } else if !is_in_use {
                surplus.push(key);
            }
        }
        surplus
    }

    /// Lists the user's own work and then the rest, latest first, each once, and without the field that is open.
    pub fn rows(&self, open: Option<FieldKey>, locale: Locale, is_wanted: impl Fn(&str) -> bool) -> Vec<Row> {
        let of_work = |is_work| {
            self.fields.iter().rev().filter(move |(_, field)| is_work == (field.key.retention >= Retention::Edited))
        };
        let mut seen = Vec::from_iter(open.map(|key| key.fingerprint));
        let mut rows = Vec::new();
        for (text, RecentField { key, summary, .. }) in of_work(true).chain(of_work(false)) {
            let Some(RecordSummary { name: title, thumbnail, .. }) = summary else { continue };
            if key.retention == Retention::Spare || seen.contains(&key.fingerprint) {
                continue;
            }
            seen.push(key.fingerprint);
            if !is_wanted(title) {
                continue;
            }
            let what = match key.retention {
                Retention::Edited => text!("Changed by you", "編集あり"),
                Retention::Setup => text!("Before a later edit", "後の編集の前"),
                Retention::Opened | Retention::Spare => text!("Opened", "開いただけ"),
            };
            rows.push(Row {
                title: if title.is_empty() {
                    text!("Untitled field", "名前のない盤面")
                } else {
                    Text::plain(title)
                },
                detail: if key.time == 0 { Text::default() } else { what.and(&Text::plain(&locale.minute(key.time))) },
                thumbnail: Some(thumbnail.clone()),
                buttons: vec![Button::new(text!("Reopen", "また開く"), &LibraryCommand::Reopen(text.clone()))],
                ..Row::default()
            });
        }
        rows
    }
}
