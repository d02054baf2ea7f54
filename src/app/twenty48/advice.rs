//! The messages between the page and the advisor's worker. The worker has the words too, to keep the page small.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::record::{GameKind, Replay};
use crate::app::stored::sealed::Unreadable;
use crate::app::ui::sheet::Sheet;
use crate::app::ui::text::Text;
use crate::twenty48::advisor::{Effort, Grade};
use crate::twenty48::{Board, Direction, Rules};

/// To the advisor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    /// Compare the directions on a board. The seed is never sent with it.
    Advise(Matter, Effort),
    /// Begin to judge a game's moves, in place of any other's. The review is kept if the game is the player's own.
    Review(Replay, Option<OwnGame>),
    /// Judge a few more. The game comes each time, since it may have been deleted, or its puzzles tried.
    GoOn(Option<OwnGame>),
    Notebook(Enquiry),
    /// Take the attachment as weights.
    UseWeights,
}

/// From the advisor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Advice(Box<Counsel>),
    Review(Progress),
    Notebook(Box<Overview>),
    /// Whether the weights were good.
    Weights(bool),
}

/// What advice is about.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Matter {
    pub board: Board,
    pub rules: Rules,
    /// Autoplay wants the advisor's move and nothing else. A person gets the coach's chances.
    pub is_for_autoplay: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counsel {
    pub matter: Matter,
    pub best: Option<Direction>,
    /// What the hint says under the board.
    pub summary: Text,
    /// What its numbers mean.
    pub legend: Text,
    /// In the order of [`Direction::ALL`].
    pub moves: [Remark; 4],
    /// Whether the trained evaluator would have had a part in it.
    pub wants_weights: bool,
}

/// What the coach has to say of one direction.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    /// Its label on the board. Empty if it does nothing.
    pub label: String,
    /// What is wrong with it, if it is an inaccuracy or worse.
    pub criticism: Option<Text>,
    /// Whether the coach should stop it.
    pub is_stopped: bool,
}

impl Counsel {
    pub fn on(&self, direction: Direction) -> &Remark {
        &self.moves[direction as usize]
    }
}

/// One of the player's games, as its kept review needs it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnGame {
    /// Of the review.
    pub key: String,
    pub started: u64,
    pub is_practice: bool,
    /// What is kept under that key already.
    pub earlier: Option<ByteBuf>,
}

/// Of a review.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub percent: usize,
    pub wants_weights: bool,
    /// Once it is done.
    pub report: Option<Report>,
    pub filing: Filing,
}

/// A finished review.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The [`Replay::fingerprint`] of the moves that it is about.
    pub fingerprint: u32,
    pub grades: Vec<Grade>,
    pub sheet: Sheet,
    /// The moves that it lists, by their index, each with its two boards. The first is shown at first.
    pub moments: Vec<(usize, Sheet)>,
}

/// About the kept reviews, all of which go with it, so that the worker has nothing to lose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enquiry {
    pub records: Vec<(String, ByteBuf)>,
    pub kind: GameKind,
    /// The fingerprint of the game whose report is wanted.
    pub shown: u32,
    /// Puzzles that have been tried, and whether each was solved.
    pub tries: Vec<(PuzzleId, bool)>,
    pub epoch: u64,
}

/// The key of its review, and the fingerprint of its board.
pub type PuzzleId = (String, u32);

/// What the kept reviews add up to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    /// Of every game that has one.
    pub fingerprints: Vec<u32>,
    pub report: Option<Report>,
    pub sheet: Sheet,
    /// The one to try next.
    pub puzzle: Option<Puzzle>,
    pub filing: Filing,
}

/// A board on which the player once went wrong.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Puzzle {
    pub id: PuzzleId,
    pub counsel: Counsel,
    pub question: Text,
    /// What is said of each answer, in the order of [`Direction::ALL`].
    pub replies: [Text; 4],
}

/// What is to be done in the database.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Filing {
    pub changed: Vec<(String, ByteBuf)>,
    pub unreadable: Vec<(String, Unreadable)>,
}
