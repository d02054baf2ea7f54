//! A game as it is stored and shared. Only the seed and the moves are kept; every board follows from them.

use serde::{Deserialize, Serialize};

use crate::app::stored::sealed::{self, Sealed, Unreadable};
use crate::twenty48::{Game, Moves, Rules, Setup};

/// Each game has its own storage key, which is this and then its id.
pub const KEY_START: &str = "2048.game.";
/// What the keys start with that name each kind's game in progress.
pub const POINTER_START: &str = "2048.current.";
/// The longest game that is stored: about 1.3 MB of text.
pub const MAX_MOVES: usize = 4_000_000;
/// The longest seed, in bytes.
pub const MAX_SEED_BYTES: usize = 256;
const MAX_TEXT_BYTES: usize = MAX_MOVES / 2;
/// What comes before a replay in its link or file.
pub const REPLAY_OPTION: &str = "replay=";

/// A size and a rule set. Each has its own game in progress and its own best scores.
pub type GameKind = (usize, Rules);

pub fn kind_of(setup: &Setup) -> GameKind {
    (setup.start.size(), setup.rules)
}

/// The key that names the game in progress of a kind.
pub fn pointer((size, rules): GameKind) -> String {
    format!("{POINTER_START}{size}.{}", rules.name())
}

/// A game without the moves that have been undone, which are no part of its replay or its review.
pub fn as_played(game: &Game) -> Game {
    let mut played = game.clone();
    played.drop_redo();
    played
}

/// All that is needed to play a game again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replay {
    /// The seed, rules and first board.
    pub setup: Setup,
    /// The number of moves.
    pub count: usize,
    /// The moves, two bits each.
    #[serde(with = "serde_bytes")]
    pub moves: Vec<u8>,
}

impl Sealed for Replay {
    const VERSION: u8 = 1;
    type Previous = Self;
}

impl Replay {
    /// Every recorded move of a game.
    pub fn of(game: &Game) -> Self {
        Self { setup: game.setup().clone(), count: game.moves().len(), moves: game.moves().packed().to_vec() }
    }

    /// Its first moves.
    pub fn moves_until(&self, count: usize) -> Option<Moves> {
        let mut moves = Moves::from_packed(self.count, &self.moves).filter(|_| count <= self.count)?;
        moves.truncate(count);
        Some(moves)
    }

    /// Whether it has the other's start and all of its moves.
    pub fn goes_on_from(&self, other: &Self) -> bool {
        self.setup == other.setup && self.moves_until(other.count) == other.moves_until(other.count)
    }

    /// Plays the moves, to their end.
    pub fn game(&self) -> Result<Game, Unreadable> {
        let moves = Moves::from_packed(self.count, &self.moves)
            .filter(|_| self.count <= MAX_MOVES && self.setup.seed.len() <= MAX_SEED_BYTES);
        moves.and_then(|moves| Game::replay(self.setup.clone(), &moves)).ok_or(Unreadable::Damaged)
    }

    /// The fragment of a link that opens it. A replay file holds the whole link.
    pub fn fragment(&self) -> String {
        format!("#/2048?{REPLAY_OPTION}{}", sealed::to_text(&sealed::seal(self)))
    }

    /// Reads a link, or just its `replay` option's value.
    pub fn decode(text: &str) -> Result<Self, Unreadable> {
        unseal(Self::option_in(text))
    }

    /// Of a link, its `replay` option's value. Other text is taken to be one. One past the size limit is left out.
    pub fn option_in(text: &str) -> &str {
        let option = text.rsplit(REPLAY_OPTION).next().unwrap_or(text);
        if option.len() > MAX_TEXT_BYTES { "" } else { option }
    }
}

/// What is known of a game without playing it through.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// When it began, in milliseconds since 1970.
    pub started: u64,
    /// Counts the times that it was saved, so that a tab can tell whether another has gone further.
    pub revision: u64,
    /// The moves before the present board.
    pub cursor: usize,
    /// The present score.
    pub score: u64,
    /// The present largest tile.
    pub top_tile: u64,
    /// Whether it has ended.
    pub is_over: bool,
    /// Whether the win has been announced.
    pub has_won: bool,
    /// Whether undo, advice or an edited position had a part in it.
    pub is_assisted: bool,
    /// Whether it began from the middle of another game or from the editor. That is practice, and is in no statistic.
    pub is_branch: bool,
    /// The highest score reached before any such help, and with it.
    pub best: [u64; 2],
}

/// A game in storage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// Its figures.
    pub summary: Summary,
    /// Its moves, those that can be redone included.
    pub replay: Replay,
}

impl Sealed for Record {
    const VERSION: u8 = 1;
    type Previous = Self;
}

impl Record {
    /// The stored form.
    pub fn encode(&self) -> String {
        sealed::to_text(&sealed::seal(self))
    }

    /// Reads the stored form.
    pub fn decode(text: &str) -> Result<Self, Unreadable> {
        unseal(text)
    }

    /// Reads it from the database, which holds the same text.
    pub fn decode_bytes(bytes: &[u8]) -> Result<Self, Unreadable> {
        Self::decode(str::from_utf8(bytes).or(Err(Unreadable::Damaged))?)
    }

    pub fn kind(&self) -> GameKind {
        kind_of(&self.replay.setup)
    }

    /// Whether nothing has ever been done in it.
    pub fn is_unplayed(&self) -> bool {
        self.replay.count == 0 && !self.summary.is_assisted
    }

    /// The same for every version of one game of a kind, as when two tabs or devices have each played it on.
    pub fn identity(&self) -> (u64, &str) {
        (self.summary.started, &self.replay.setup.seed)
    }

    /// This version of a game, to take the place of one that has no move that it lacks.
    #[must_use]
    pub fn succeeding(mut self, Self { summary: earlier, .. }: &Self) -> Self {
        let summary = &mut self.summary;
        summary.revision = summary.revision.max(earlier.revision).saturating_add(1);
        summary.is_assisted |= earlier.is_assisted;
        summary.has_won |= earlier.has_won;
        summary.best = [0, 1].map(|help| summary.best[help].max(earlier.best[help]));
        self
    }

    /// The game as it was left.
    pub fn game(&self) -> Result<Game, Unreadable> {
        let mut game = self.replay.game()?;
        game.seek(self.summary.cursor);
        if game.cursor() == self.summary.cursor { Ok(game) } else { Err(Unreadable::Damaged) }
    }
}

fn unseal<T: Sealed>(text: &str) -> Result<T, Unreadable> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(Unreadable::Damaged);
    }
    sealed::unseal(&sealed::from_text(text)?)
}
