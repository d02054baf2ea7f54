//! Every game that has been played, and the one in hand. A game is never overwritten by another.

use litemap::LiteMap;

use super::record::{KEY_START, Record, Replay, Summary};
use crate::app::context::Context;
use crate::app::text::text;
use crate::twenty48::{Game, Rules, Setup, seed_from_number};

/// The game in hand.
pub struct Current {
    pub key: String,
    pub game: Game,
    pub summary: Summary,
    /// What this tab last read or wrote under the key.
    stored: Option<String>,
}

/// A game in the list of all games.
pub struct Listing {
    pub setup: Setup,
    pub summary: Summary,
}

#[derive(Default)]
pub struct Archive {
    /// By key, which puts them in the order that they began.
    pub games: LiteMap<String, Listing>,
}

/// The key that names the game in progress for a size and rule set.
fn pointer(size: usize, rules: Rules) -> String {
    format!("2048.current.{size}.{}", rules.name())
}

impl Archive {
    pub(in crate::app) fn read(context: &mut Context) -> Self {
        let mut archive = Self::default();
        for (key, stored) in context.storage.records(KEY_START) {
            match Record::decode(&stored) {
                Ok(record) => archive.list(key, record),
                Err(why) => context.set_aside(&key, why),
            }
        }
        archive
    }

    fn list(&mut self, key: String, record: Record) {
        self.games.insert(key, Listing { setup: record.replay.setup, summary: record.summary });
    }

    /// The best score for a size and rule set, without help or with it.
    pub fn best(&self, size: usize, rules: Rules, is_assisted: bool) -> u64 {
        self.of_kind(size, rules).map(|(_, game)| game.summary.best[usize::from(is_assisted)]).max().unwrap_or(0)
    }

    pub fn of_kind(&self, size: usize, rules: Rules) -> impl DoubleEndedIterator<Item = (&String, &Listing)> {
        self.games.iter().filter(move |(_, game)| game.setup.start.size() == size && game.setup.rules == rules)
    }

    pub(in crate::app) fn load(&mut self, key: &str, context: &mut Context) -> Option<Current> {
        let stored = context.storage.get(key).filter(|_| key.starts_with(KEY_START))?;
        match Record::decode(&stored).and_then(|record| Ok((record.game()?, record.summary))) {
            Ok((game, summary)) => Some(Current { key: key.to_owned(), game, summary, stored: Some(stored) }),
            Err(why) => {
                self.games.remove(key);
                context.set_aside(key, why);
                None
            }
        }
    }

    /// The game in progress for the chosen size and rule set, or a new one.
    pub(in crate::app) fn resume(&mut self, context: &mut Context) -> Current {
        let (size, rules) = chosen_kind(context);
        let found = context.storage.get(&pointer(size, rules)).and_then(|key| self.load(&key, context));
        found.filter(|current| kind_of(current.game.setup()) == (size, rules)).unwrap_or_else(|| Self::fresh(context))
    }

    pub(in crate::app) fn fresh(context: &mut Context) -> Current {
        let (seed, (size, rules)) = (seed_from_number(context.random()), chosen_kind(context));
        let setup = Setup::new(&seed, rules, size).unwrap_or_else(|_| unreachable!("every choice of size is allowed"));
        Self::begin(Game::new(setup), context)
    }

    /// The game that was last played from this start, or a new one.
    pub(in crate::app) fn seeded(&mut self, setup: Setup, context: &mut Context) -> Current {
        let (size, rules) = kind_of(&setup);
        let in_progress = context
            .storage
            .get(&pointer(size, rules))
            .filter(|key| self.games.get(key).is_some_and(|game| game.setup == setup));
        let latest = || {
            self.games
                .iter()
                .rfind(|(_, game)| game.setup == setup && !game.summary.is_branch)
                .map(|(key, _)| key.clone())
        };
        in_progress
            .or_else(latest)
            .and_then(|key| self.load(&key, context))
            .unwrap_or_else(|| Self::begin(Game::new(setup), context))
    }

    /// A game that is not stored yet. One that starts part-way, or from an edited board, has had help.
    pub(in crate::app) fn begin(game: Game, context: &mut Context) -> Current {
        let (started, is_branch) = (context.clock.epoch, game.cursor() > 0);
        let is_assisted = is_branch || game.setup().is_edited();
        let summary = Summary { started, is_branch, is_assisted, has_won: game.won(), ..Summary::default() };
        Current { key: context.new_key(KEY_START, started), game, summary, stored: None }
    }

    /// Makes a game the one in progress. The one that it replaces stays in the list, if it was ever played.
    pub(in crate::app) fn take_up(&mut self, current: &mut Current, context: &mut Context) {
        let (size, rules) = kind_of(current.game.setup());
        let replaced = context.storage.get(&pointer(size, rules)).filter(|key| *key != current.key);
        let is_unplayed = |key: &String| {
            context.storage.get(key).is_some_and(|stored| {
                Record::decode(&stored).is_ok_and(|record| record.replay.count == 0 && !record.summary.is_assisted)
            })
        };
        if let Some(key) = replaced.filter(is_unplayed) {
            self.games.remove(&key);
            context.storage.set(&key, None);
        }
        if current.stored.is_none() {
            self.save(current, context);
        }
        context.storage.set(&pointer(size, rules), Some(&current.key));
        context.choose("size", &size.to_string());
        context.choose("rules", rules.name());
    }

    pub(in crate::app) fn save(&mut self, current: &mut Current, context: &mut Context) {
        let (game, summary) = (&current.game, &mut current.summary);
        summary.revision = summary.revision.saturating_add(1);
        (summary.cursor, summary.score) = (game.cursor(), game.score());
        (summary.top_tile, summary.is_over) = (game.board().top_tile(), game.over());
        if game.cursor() > 0 {
            let best = &mut summary.best[usize::from(summary.is_assisted)];
            *best = game.score().max(*best);
        }
        let record = Record { summary: summary.clone(), replay: Replay::of(game) };
        context.storage.set(&current.key, Some(current.stored.insert(record.encode())));
        self.list(current.key.clone(), record);
    }

    /// Catches up with another tab that has played this game. If both played at once, this tab's version goes on as
    /// a game of its own. Returns whether the game in hand changed.
    pub(in crate::app) fn reconcile(&mut self, current: &mut Current, context: &mut Context) -> bool {
        let stored = context.storage.get(&current.key);
        if stored == current.stored || stored.is_none() {
            return false;
        }
        match self.load(&current.key, context) {
            Some(theirs) if theirs.summary.revision > current.summary.revision => {
                self.games.insert(
                    theirs.key.clone(),
                    Listing { setup: theirs.game.setup().clone(), summary: theirs.summary.clone() },
                );
                *current = theirs;
                return true;
            }
            Some(_) => context.warn(text!(
                "This game was played in two tabs at once. Both versions are kept under History.",
                "このゲームは2つのタブで同時に進められました。両方を「記録」に残しています。"
            )),
            None => {}
        }
        (current.key, current.stored) = (context.new_key(KEY_START, current.summary.started), None);
        self.take_up(current, context);
        false
    }

    /// Adds a game from a backup, under a new key if a different game has its own. Returns whether it was new.
    pub(in crate::app) fn import(&mut self, key: &str, stored: &str, context: &mut Context) -> bool {
        let Ok(record) = Record::decode(stored) else { return false };
        if self.games.values().any(|game| game.summary == record.summary && game.setup == record.replay.setup) {
            return false;
        }
        let key = if context.storage.get(key).is_some() {
            context.new_key(KEY_START, record.summary.started)
        } else {
            key.to_owned()
        };
        context.storage.set(&key, Some(stored));
        self.list(key, record);
        true
    }
}

pub fn kind_of(setup: &Setup) -> (usize, Rules) {
    (setup.start.size(), setup.rules)
}

pub(in crate::app) fn chosen_kind(context: &Context) -> (usize, Rules) {
    (
        context.settings.get("size").parse().unwrap_or(4),
        Rules::from_name(context.settings.get("rules")).unwrap_or_default(),
    )
}
