//! The list of every game that has been played: a mirror of storage.

use litemap::LiteMap;

use super::context::Context;
use super::record::{KEY_START, Record, Summary};
use crate::app::stored::sealed::Unreadable;
use crate::twenty48::{Rules, Setup};

/// A size and a rule set. Each has its own game in progress and its own best scores.
pub type GameKind = (usize, Rules);

pub fn kind_of(setup: &Setup) -> GameKind {
    (setup.start.size(), setup.rules)
}

pub fn chosen_kind(context: &Context) -> GameKind {
    (context.settings().size().side(), context.settings().rules())
}

/// A game in the list.
pub struct Listing {
    pub setup: Setup,
    pub summary: Summary,
}

pub struct Archive {
    /// By key, which puts them in the order that they began.
    games: LiteMap<String, Listing>,
}

impl Archive {
    pub fn read(context: &mut Context) -> Self {
        let mut archive = Self { games: LiteMap::new() };
        for (key, stored) in context.storage().records(KEY_START) {
            match Record::decode(&stored) {
                Ok(record) => archive.list(&key, record),
                Err(why) => archive.set_aside(&key, why, context),
            }
        }
        archive
    }

    /// Brings back the games that an older build set aside and this one can read.
    pub fn recover(context: &mut Context) {
        context.storage().recover(|key, stored| {
            key.starts_with(KEY_START) && Record::decode(stored).is_ok_and(|record| record.game().is_ok())
        });
    }

    pub fn list(&mut self, key: &str, record: Record) {
        self.games.insert(key.to_owned(), Listing { setup: record.replay.setup, summary: record.summary });
    }

    pub fn set_aside(&mut self, key: &str, why: Unreadable, context: &mut Context) {
        self.games.remove(key);
        context.storage().set_aside(key);
        context.warn(why.set_aside_notice());
    }

    /// Deletes a game in which nothing has ever been done.
    pub fn drop_if_unplayed(&mut self, key: &str, context: &mut Context) {
        let record = context.storage().get(key).and_then(|stored| Record::decode(&stored).ok());
        if record.is_some_and(|record| record.replay.count == 0 && !record.summary.is_assisted) {
            self.games.remove(key);
            context.storage().set(key, None);
        }
    }

    pub fn get(&self, key: &str) -> Option<&Listing> {
        self.games.get(key)
    }

    /// Oldest first.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = (&String, &Listing)> {
        self.games.iter()
    }

    pub fn of_kind(&self, kind: GameKind) -> impl DoubleEndedIterator<Item = (&String, &Listing)> {
        self.all().filter(move |(_, game)| kind_of(&game.setup) == kind)
    }

    /// The best score without help, or with it.
    pub fn best(&self, kind: GameKind, is_assisted: bool) -> u64 {
        self.of_kind(kind).map(|(_, game)| game.summary.best[usize::from(is_assisted)]).max().unwrap_or(0)
    }
}
