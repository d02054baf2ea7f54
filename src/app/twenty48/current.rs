//! The game in hand. Each change is stored as it is made, and a game is never overwritten by another.

use super::archive::{Archive, chosen_kind};
use super::context::Context;
use super::record::{GameKind, KEY_START, Record, Replay, Summary, kind_of, pointer};
use crate::app::stored::settings::{BoardSize, Setting};
use crate::app::ui::text::text;
use crate::twenty48::{Direction, Game, Setup, Turn, seed_from_number};

/// What can be done to a game.
#[derive(Clone, Copy)]
pub enum Change {
    Play { direction: Direction, is_helped: bool },
    Undo,
    Redo,
}

/// What a change did.
pub struct Changed {
    /// The move that made the new board. An undo has none.
    pub turn: Option<Turn>,
    pub has_just_won: bool,
}

pub struct Current {
    key: String,
    game: Game,
    summary: Summary,
    /// What this tab last read or wrote under the key in key-value storage.
    stored: Option<String>,
}

impl Current {
    /// A stored game. One that cannot be read is set aside.
    pub fn load(key: &str, archive: &mut Archive, context: &mut Context) -> Option<Self> {
        let stored = archive.refresh(key, context);
        let record = archive.get(key)?;
        match record.game() {
            Ok(game) => Some(Self { key: key.to_owned(), game, summary: record.summary.clone(), stored }),
            Err(why) => {
                archive.set_aside(key, why, context);
                None
            }
        }
    }

    /// The game in progress of the chosen kind, or a new one.
    pub fn resume(archive: &mut Archive, context: &mut Context) -> Self {
        let kind = chosen_kind(context);
        let found = context.storage().get(&pointer(kind)).and_then(|key| Self::load(&key, archive, context));
        found.filter(|current| current.kind() == kind).unwrap_or_else(|| Self::fresh(context))
    }

    pub fn fresh(context: &mut Context) -> Self {
        let (size, rules) = chosen_kind(context);
        let seed = seed_from_number(context.entropy().number());
        let setup = Setup::new(&seed, rules, size).unwrap_or_else(|_| unreachable!("every choice of size is allowed"));
        Self::begin(Game::new(setup), context)
    }

    /// The game that was last played from this start, or a new one.
    pub fn seeded(setup: Setup, archive: &mut Archive, context: &mut Context) -> Self {
        let in_progress = context.storage().get(&pointer(kind_of(&setup)));
        let played = archive.all().filter(|(_, game)| game.replay.setup == setup && !game.summary.is_branch);
        let keys = played.map(|(key, game)| (!game.is_unplayed(), in_progress.as_ref() == Some(key), key.clone()));
        let key = keys.max().map(|(.., key)| key);
        key.and_then(|key| Self::load(&key, archive, context)).unwrap_or_else(|| Self::begin(Game::new(setup), context))
    }

    /// A new game that goes on from the middle of another, or from an edited board. That counts as help.
    pub fn branch(mut game: Game, context: &mut Context) -> Self {
        game.drop_redo();
        let mut branch = Self::begin(game, context);
        branch.summary.is_assisted = true;
        branch.summary.is_branch = true;
        branch
    }

    fn begin(game: Game, context: &mut Context) -> Self {
        let started = context.epoch();
        let summary = Summary { started, has_won: game.won(), ..Summary::default() };
        Self { key: context.entropy().new_key(KEY_START, started), game, summary, stored: None }
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn kind(&self) -> GameKind {
        kind_of(self.game.setup())
    }

    /// Whether nothing has ever been done in it.
    pub fn is_unplayed(&self) -> bool {
        self.game.moves().is_empty() && !self.summary.is_assisted
    }

    pub fn is_practice(&self) -> bool {
        self.summary.is_branch
    }

    pub fn is_assisted(&self) -> bool {
        self.summary.is_assisted
    }

    /// Makes it the game in progress of its kind. The one that it replaces stays in the list, if it was ever played.
    pub fn take_up(&mut self, archive: &mut Archive, context: &mut Context) {
        let pointer = pointer(self.kind());
        if let Some(replaced) = context.storage().get(&pointer).filter(|key| *key != self.key) {
            archive.drop_if_unplayed(&replaced, context);
        }
        if self.stored.is_none() {
            self.save(archive, context);
        }
        context.storage().set(&pointer, Some(&self.key));
        let (size, rules) = self.kind();
        if let Some(size) = BoardSize::of(size) {
            context.choose(Setting::Size(size));
        }
        context.choose(Setting::Rules(rules));
    }

    /// `None` if the change is not possible.
    pub fn change(&mut self, change: Change, archive: &mut Archive, context: &mut Context) -> Option<Changed> {
        let (turn, is_helped) = match change {
            Change::Play { direction, is_helped } => (Some(self.game.play(direction)?), is_helped),
            Change::Redo => (Some(self.game.redo()?), false),
            Change::Undo if self.game.undo() => (None, true),
            Change::Undo => return None,
        };
        let has_just_won = self.game.won() && !self.summary.has_won;
        self.summary.has_won |= has_just_won;
        self.summary.is_assisted |= is_helped;
        self.save(archive, context);
        Some(Changed { turn, has_just_won })
    }

    /// Marks it as helped, without a move.
    pub fn note_help(&mut self, archive: &mut Archive, context: &mut Context) {
        if !self.summary.is_assisted {
            self.summary.is_assisted = true;
            self.save(archive, context);
        }
    }

    /// Marks as helped each game under way that advice on a replay is advice on: the one being replayed, or one that
    /// stands at the board shown.
    pub fn note_help_in(&mut self, watched: &Game, archive: &mut Archive, context: &mut Context) {
        let is_helped = |Record { summary, replay }: &Record| {
            let is_open = !summary.is_assisted && !summary.is_over && replay.setup == *watched.setup();
            let played = || replay.moves_until(summary.cursor);
            let is_at = |length| summary.cursor == length && played() == Replay::of(watched).moves_until(length);
            is_open && (is_at(watched.moves().len()) || is_at(watched.cursor()))
        };
        let keys: Vec<_> = archive.all().filter(|(_, game)| is_helped(game)).map(|(key, _)| key.clone()).collect();
        for key in keys {
            if key == self.key {
                self.note_help(archive, context);
            } else if let Some(mut other) = Self::load(&key, archive, context) {
                other.note_help(archive, context);
            }
        }
    }

    /// Catches up with another tab that has played this game. If both played at once, this tab's version goes on as
    /// a game of its own. Returns whether the board may have changed.
    pub fn reconcile(&mut self, archive: &mut Archive, context: &mut Context) -> bool {
        let stored = context.storage().get(&self.key);
        if stored == self.stored || stored.is_none() {
            return false;
        }
        match Self::load(&self.key, archive, context) {
            Some(theirs) if theirs.summary.revision > self.summary.revision => {
                *self = theirs;
                return true;
            }
            Some(_) => context.warn(text!(
                "This game was played in two tabs at once. Both versions are under History.",
                "このゲームは2つのタブで同時に進められました。両方が「記録」にあります。"
            )),
            None => {}
        }
        self.key = context.entropy().new_key(KEY_START, self.summary.started);
        self.stored = None;
        self.take_up(archive, context);
        false
    }

    fn record(&self) -> Record {
        Record { summary: self.summary.clone(), replay: Replay::of(&self.game) }
    }

    fn save(&mut self, archive: &mut Archive, context: &mut Context) {
        let summary = &mut self.summary;
        summary.revision = summary.revision.saturating_add(1);
        summary.cursor = self.game.cursor();
        summary.score = self.game.score();
        summary.top_tile = self.game.board().top_tile();
        summary.is_over = self.game.over();
        if summary.cursor > 0 {
            let best = &mut summary.best[usize::from(summary.is_assisted)];
            *best = summary.score.max(*best);
        }
        let record = self.record();
        self.stored = Some(record.encode());
        context.storage().set(&self.key, self.stored.as_deref());
        archive.list(&self.key, record);
    }
}
