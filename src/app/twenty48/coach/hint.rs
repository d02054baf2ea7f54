//! What a hint shows, and which moves the coach stops.

use super::protocol::{AdviceQuery, MoveAdvice};
use super::reasons;
use crate::app::twenty48::words::direction;
use crate::app::ui::{Text, text};
use crate::twenty48::advisor::{Advisor, Chances, Fault, FaultKind, Grade};
use crate::twenty48::{Board, Direction};

/// The advice on one board, in words.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    pub query: AdviceQuery,
    pub best: Option<Direction>,
    /// What the hint says under the board.
    pub summary: Text,
    /// What the percentages on the board mean. There are none while the weights that they need are missing.
    pub legend: Option<Text>,
    /// These are in the order of [`Direction::ALL`].
    pub moves: [MoveHint; 4],
    /// Whether the trained weights could change this advice.
    pub wants_weights: bool,
}

/// What the coach has to say of one direction.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MoveHint {
    /// The move's label on the board. It is empty if the move does nothing.
    pub label: String,
    /// What is wrong with the move, if it is an inaccuracy or worse.
    pub criticism: Option<Text>,
    /// Whether the coach should stop the move with a warning.
    pub is_stopped: bool,
}

impl Hint {
    pub fn new(MoveAdvice { query, best, chances, wants_weights, is_rough }: MoveAdvice) -> Self {
        let (summary, legend, moves) = chances.map_or_else(Default::default, |chances| {
            let moves = Direction::ALL.map(|direction| move_hint(&chances, &query.board, direction, is_rough));
            (summary(&chances, &query.board, is_rough), (!is_rough).then(|| legend(&chances, &query.board)), moves)
        });
        Self { query, best, summary, legend, moves, wants_weights }
    }

    pub fn on(&self, direction: Direction) -> &MoveHint {
        &self.moves[direction as usize]
    }
}

/// Says whose chances these are.
fn legend(chances: &Chances, board: &Board) -> Text {
    let target = chances.target;
    if Advisor::assumes_good_play(board) {
        text!("Chance of making {target}, with good play.", "うまく指したときに{target}を作れる確率です。")
    } else {
        text!(
            "Chance of making {target}, allowing for a few slips.",
            "多少のミスを見込んだ、{target}を作れる確率です。"
        )
    }
}

fn summary(chances: &Chances, board: &Board, is_rough: bool) -> Text {
    let Some(best) = chances.best.map(direction) else {
        return text!("No tile can slide.", "動かせるタイルがありません。");
    };
    let target = chances.target;
    let opening = if is_rough || !chances.is_hopeless() {
        text!("Best move:", "おすすめ：")
    } else if target > Chances::first_target(board.size()) {
        text!("{target} is all but out of reach. Best move:", "{target}はほぼ無理です。おすすめ：")
    } else {
        text!("The game is as good as lost. Best try:", "ほぼ負けの局面です。粘るなら：")
    };
    opening.then(&best)
}

fn move_hint(chances: &Chances, board: &Board, played: Direction, is_rough: bool) -> MoveHint {
    let Some(chance) = chances.after(played) else { return MoveHint::default() };
    let arrow = reasons::arrow(played);
    let label = if is_rough { arrow.to_string() } else { format!("{arrow} {}", reasons::chance(chance)) };
    let Some(better) = chances.best else { return MoveHint { label, ..MoveHint::default() } };
    let (fault, grade) = (Fault::of(board, played, better), chances.grade(played));
    // With the target out of reach nothing is a mistake, but a player still wants to hear that the game may end.
    let is_fatal = fault.kind == FaultKind::RisksLosing && 2.0 * chance <= chances.value();
    let criticism = (grade >= Grade::Inaccuracy || is_fatal).then(|| reasons::criticism(board, played, better));
    MoveHint { label, criticism, is_stopped: grade >= Grade::Mistake || is_fatal }
}
