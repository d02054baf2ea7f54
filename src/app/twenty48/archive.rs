//! The list of every game: a mirror of key-value storage, which takes each move as it is made, and of the database,
//! which has room for all the games that are not in progress.

use litemap::LiteMap;

use super::command::Command;
use super::context::Context;
use super::record::{GameKind, KEY_START, Record};
use crate::app::requests::RequestId;
use crate::app::stored::database::Reading;
use crate::app::stored::keys;
use crate::app::stored::sealed::Unreadable;
use crate::app::ui::text::text;

pub fn chosen_kind(context: &Context) -> GameKind {
    (context.settings().size().side(), context.settings().rules())
}

/// What is known of the database.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Knowledge {
    #[default]
    Awaited,
    Unreadable,
    Read,
}

#[derive(Default)]
pub struct Archive {
    /// Where a key is in both, this is the game.
    local: LiteMap<String, Record>,
    shelved: LiteMap<String, Record>,
    knowledge: Knowledge,
    /// Counts the changes to `local`.
    edition: u32,
    /// All that the notice's Undo would bring back.
    deleted: Vec<(String, Record)>,
}

impl Archive {
    /// Brings back the games that an older build set aside and this one can read.
    pub fn new(context: &mut Context) -> Self {
        context.storage().recover(|key, stored| {
            key.starts_with(KEY_START) && Record::decode(stored).is_ok_and(|record| record.game().is_ok())
        });
        let mut archive = Self::default();
        archive.read_storage(context);
        archive
    }

    pub fn read_storage(&mut self, context: &mut Context) {
        self.local.clear();
        for (key, stored) in context.storage().records(KEY_START) {
            self.take_local(&key, &stored, context);
        }
    }

    fn take_local(&mut self, key: &str, stored: &str, context: &mut Context) {
        match Record::decode(stored) {
            Ok(record) => self.list(key, record),
            Err(why) => self.set_aside(key, why, context),
        }
    }

    /// Reads one game from key-value storage again, and returns its text there.
    pub fn refresh(&mut self, key: &str, context: &mut Context) -> Option<String> {
        let stored = context.storage().get(key).filter(|_| key.starts_with(KEY_START))?;
        self.take_local(key, &stored, context);
        Some(stored)
    }

    pub fn read_database(&mut self, reading: Reading, context: &mut Context) {
        let is_first = self.knowledge != Knowledge::Read && reading.covers(KEY_START);
        self.shelved.retain(|key, _| !reading.covers(key));
        for (key, bytes) in reading.records {
            match Record::decode_bytes(&bytes) {
                Ok(record) => drop(self.shelved.insert(key, record)),
                Err(why) => {
                    context.set_record_aside(&key, bytes);
                    context.warn(why.set_aside_notice());
                }
            }
        }
        if is_first {
            self.knowledge = Knowledge::Read;
            self.settle_differences(context);
        } else if self.knowledge == Knowledge::Awaited {
            self.knowledge = Knowledge::Unreadable;
        }
        self.edition = self.edition.wrapping_add(1);
    }

    /// The database has the moves that key-value storage had no room for. No move of either version is dropped.
    fn settle_differences(&mut self, context: &mut Context) {
        let in_both = self.local.iter().filter_map(|(key, local)| Some((key, local, self.shelved.get(key)?)));
        let differing = in_both.filter(|(_, local, shelved)| local != shelved);
        let pairs: Vec<_> =
            differing.map(|(key, local, shelved)| (key.clone(), local.clone(), shelved.clone())).collect();
        for (key, local, shelved) in pairs {
            let is_later = shelved.summary.revision > local.summary.revision;
            let (later, earlier) = if is_later { (shelved, local) } else { (local, shelved) };
            if !later.replay.goes_on_from(&earlier.replay) {
                self.shelve(vec![(keys::beside(&key, earlier.encode().as_bytes()), earlier)], context);
            }
            if is_later {
                context.storage().set(&key, Some(&later.encode()));
                self.list(&key, later);
            }
        }
    }

    pub fn knowledge(&self) -> Knowledge {
        self.knowledge
    }

    /// Changes whenever the database may have something new to take.
    pub fn edition(&self) -> u32 {
        self.edition
    }

    /// A game has been written to key-value storage.
    pub fn list(&mut self, key: &str, record: Record) {
        self.local.insert(key.to_owned(), record);
        self.edition = self.edition.wrapping_add(1);
    }

    /// Each game in key-value storage, and the database's copy of it.
    pub fn local(&self) -> impl Iterator<Item = (&String, &Record, Option<&Record>)> {
        self.local.iter().map(|(key, record)| (key, record, self.shelved.get(key)))
    }

    /// Writes games to the database.
    pub fn shelve(&mut self, games: Vec<(String, Record)>, context: &mut Context) -> RequestId {
        let changes = games.iter().map(|(key, record)| (key.clone(), Some(record.encode().into_bytes()))).collect();
        for (key, record) in games {
            self.shelved.insert(key, record);
        }
        context.write_records(changes)
    }

    /// Takes a game out of key-value storage.
    pub fn unlist(&mut self, key: &str, context: &mut Context) {
        self.local.remove(key);
        context.storage().set(key, None);
    }

    pub fn set_aside(&mut self, key: &str, why: Unreadable, context: &mut Context) {
        self.local.remove(key);
        if context.storage().get(key).is_some() {
            context.storage().set_aside(key);
        } else if let Some(record) = self.shelved.remove(key) {
            context.set_record_aside(key, record.encode().into_bytes());
        }
        context.warn(why.set_aside_notice());
    }

    /// Deletes a game in which nothing has ever been done.
    pub fn drop_if_unplayed(&mut self, key: &str, context: &mut Context) {
        self.refresh(key, context);
        if self.local.get(key).is_some_and(Record::is_unplayed) {
            self.unlist(key, context);
        }
    }

    pub fn delete(&mut self, key: String, context: &mut Context) {
        let Some(record) = self.get(&key).cloned() else { return };
        self.unlist(&key, context);
        self.shelved.remove(&key);
        context.write_records(vec![(key.clone(), None)]);
        if context.offered() != Some(&Command::Undelete) {
            self.deleted.clear();
        }
        self.deleted.push((key, record));
        let words = match self.deleted.len() {
            1 => text!("Game deleted.", "ゲームを削除しました。"),
            count => text!("{count} games deleted.", "{count}個のゲームを削除しました。"),
        };
        context.offer(words, text!("Undo", "元に戻す"), Command::Undelete);
    }

    pub fn undelete(&mut self, context: &mut Context) {
        let games = std::mem::take(&mut self.deleted);
        self.shelve(games, context);
    }

    pub fn get(&self, key: &str) -> Option<&Record> {
        self.local.get(key).or(self.shelved.get(key))
    }

    /// In no order.
    pub fn all(&self) -> impl Iterator<Item = (&String, &Record)> {
        self.shelved.iter().filter(|(key, _)| !self.local.contains_key(*key)).chain(self.local.iter())
    }

    /// The games of a kind that statistics are of.
    pub fn counted(&self, kind: GameKind) -> impl Iterator<Item = &Record> {
        self.all().map(|(_, game)| game).filter(move |game| game.kind() == kind && !game.summary.is_branch)
    }

    /// The best score without help, or with it.
    pub fn best(&self, kind: GameKind, is_assisted: bool) -> u64 {
        self.counted(kind).map(|game| game.summary.best[usize::from(is_assisted)]).max().unwrap_or(0)
    }
}
