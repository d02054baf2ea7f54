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
use crate::app::trash::Trash;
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
    trash: Trash<Record>,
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
        } else if self.knowledge == Knowledge::Awaited {
            self.knowledge = Knowledge::Unreadable;
        }
        self.settle_differences(is_first, context);
        self.edition = self.edition.wrapping_add(1);
    }

    /// The database has the moves that key-value storage had no room for, in this tab or another. At the start, nothing
    /// says that one version came of the other, so the earlier is kept too if it has moves of its own.
    fn settle_differences(&mut self, is_start: bool, context: &mut Context) {
        let differing =
            self.local().filter_map(|(key, local, copy)| Some((key, local, copy.filter(|copy| *copy != local)?)));
        let pairs: Vec<_> = differing.map(|(key, local, copy)| (key.clone(), local.clone(), copy.clone())).collect();
        for (key, local, copy) in pairs {
            let is_later = copy.summary.revision >= local.summary.revision;
            let (later, earlier) = if is_later { (copy, local) } else { (local, copy) };
            if is_start && !later.replay.goes_on_from(&earlier.replay) {
                self.shelve(vec![(keys::beside(&key, earlier.encode().as_bytes()), earlier)], context);
            }
            if is_later {
                context.storage().set(&key, Some(&later.encode()));
                self.list(&key, later);
            }
        }
    }

    /// Brings back the games that an older build set aside in the database and this one can read.
    pub fn recover(&mut self, set_aside: Reading, context: &mut Context) {
        for (place, bytes) in set_aside.records {
            let key = keys::before_set_aside(&place).filter(|key| key.starts_with(KEY_START));
            let game = key.and_then(|_| Record::decode_bytes(&bytes).ok()).filter(|game| game.game().is_ok());
            if let Some((key, game)) = key.map(|key| keys::beside(key, &bytes)).zip(game) {
                context.write_records(vec![(key.clone(), Some(bytes)), (place, None)]);
                self.shelved.insert(key, game);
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
        let words = |count| match count {
            1 => text!("Game deleted.", "ゲームを削除しました。"),
            _ => text!("{count} games deleted.", "{count}個のゲームを削除しました。"),
        };
        self.trash.add((key, record), words, Command::Undelete, context);
    }

    pub fn undelete(&mut self, context: &mut Context) {
        let games = self.trash.empty();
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
