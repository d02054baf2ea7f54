//! What a hint shows, and which moves the coach stops.

use super::words;
use crate::app::twenty48::advice::{Counsel, Matter, Remark};
use crate::app::twenty48::words::direction;
use crate::app::ui::text::{Text, text};
use crate::twenty48::advisor::{Advisor, Chances, Effort, Fault, FaultKind, Grade};
use crate::twenty48::{Board, Direction, Rules};

pub fn on(matter: Matter, effort: Effort, advisor: &mut Advisor) -> Counsel {
    let Matter { board, rules, is_for_autoplay } = matter;
    let blank = Counsel {
        matter,
        best: None,
        summary: Text::default(),
        legend: Text::default(),
        moves: Default::default(),
        wants_weights: if is_for_autoplay { board.size() == 4 } else { Advisor::coach_uses_weights(&board) },
    };
    if is_for_autoplay {
        return Counsel { best: advisor.advise(&board, effort).best(), ..blank };
    }
    let mut chances = advisor.chances(&board);
    if rules == Rules::Classic {
        chances.standing_still = None;
    }
    let target = chances.target;
    Counsel {
        best: chances.best,
        summary: summary(&chances, &board),
        legend: text!(
            "The chance of {target}, if you slip now and then.",
            "ときどきミスをする人が{target}を作れる確率です。"
        ),
        moves: Direction::ALL.map(|direction| remark(&chances, &board, direction)),
        ..blank
    }
}

fn summary(chances: &Chances, board: &Board) -> Text {
    let Some(best) = chances.best.map(direction) else {
        return text!("No tile can slide.", "動かせるタイルがありません。");
    };
    let target = chances.target;
    let outlook = if !chances.is_hopeless() {
        text!("Best move:", "おすすめ：")
    } else if target > Chances::first_target(board.size()) {
        text!("{target} is all but out of reach. Best move:", "{target}はほぼ無理です。おすすめ：")
    } else {
        text!("The game is as good as lost. Best try:", "ほぼ負けの局面です。粘るなら：")
    };
    outlook.then(&best)
}

fn remark(chances: &Chances, board: &Board, played: Direction) -> Remark {
    let Some(chance) = chances.after(played) else { return Remark::default() };
    let label = format!("{} {}", words::arrow(played), words::chance(chance));
    let Some(better) = chances.best else { return Remark { label, ..Remark::default() } };
    let (fault, grade) = (Fault::of(board, played, better), chances.grade(played));
    // With the target out of reach nothing is a mistake, but a player still wants to hear that the game may end.
    let is_fatal = fault.kind == FaultKind::RisksLosing && 2.0 * chance <= chances.value();
    let criticism = (grade >= Grade::Inaccuracy || is_fatal).then(|| words::criticism(board, played, better));
    Remark { label, criticism, is_stopped: grade >= Grade::Mistake || is_fatal }
}
