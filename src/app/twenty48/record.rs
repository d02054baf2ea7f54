//! A game as it is stored and shared. Only the seed and the moves are kept; every board follows from them.

use serde::{Deserialize, Serialize};

use crate::app::stored::sealed::{self, Sealed, Unreadable};
use crate::twenty48::{Game, Moves, Setup};

/// Each game has its own storage key, which is this and then its id.
pub const KEY_START: &str = "2048.game.";
/// The longest game that is stored: about 1.3 MB of text.
pub const MAX_MOVES: usize = 4_000_000;
/// The longest seed, in bytes.
pub const MAX_SEED_BYTES: usize = 256;
const MAX_TEXT_BYTES: usize = MAX_MOVES / 2;
/// What comes before a replay in its link or file.
pub const REPLAY_OPTION: &str = "replay=";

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
    /// Whether it was taken up from the middle of another game.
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
