//! What the kept reviews add up to: accuracy over time, the costliest habits, and the next puzzle.

use std::cmp::Reverse;

use strum::VariantArray;

use super::report::{self, share};
use super::{counsel, words};
use crate::app::stored::keys::fingerprint;
use crate::app::stored::sealed;
use crate::app::twenty48::advice::{Enquiry, Filing, Matter, Overview, Puzzle, PuzzleId};
use crate::app::twenty48::ids::Id;
use crate::app::twenty48::kept_review::{KeptPuzzle, KeptReview};
use crate::app::twenty48::record::{AUTOPLAY_KEY_END, GameKind};
use crate::app::twenty48::words::{direction, kind as kind_name};
use crate::app::ui::sheet::Sheet;
use crate::app::ui::surface::{Row, View};
use crate::app::ui::text::{grouped, percent, text};
use crate::twenty48::advisor::{Advisor, Effort, FaultKind};
use crate::twenty48::{Board, Direction, Rules};

/// Habits are those of this many games, so that one that has been cured goes.
const RECENT_GAMES: usize = 10;
const LISTED_HABITS: usize = 3;

pub fn overview(Enquiry { records, kind, shown, tries, epoch }: Enquiry, advisor: &mut Advisor) -> Overview {
    let (mut reviews, mut filing) = (Vec::new(), Filing::default());
    for (key, bytes) in records.into_iter().filter(|(key, _)| !key.ends_with(AUTOPLAY_KEY_END)) {
        match KeptReview::decode(&bytes) {
            Ok(review) => reviews.push((key, review)),
            Err(why) => filing.unreadable.push((key, why)),
        }
    }
    reviews.sort_by_key(|(_, review)| review.started);
    for ((key, board), is_solved) in tries {
        let Some((_, review)) = reviews.iter_mut().find(|(known, _)| *known == key) else { continue };
        let Some(puzzle) = review.puzzles.iter_mut().find(|puzzle| print_of(puzzle) == board) else { continue };
        puzzle.is_solved |= is_solved;
        puzzle.misses = puzzle.misses.saturating_add(u32::from(!is_solved));
        puzzle.last_tried = epoch;
        filing.changed.push((key, sealed::seal(review).into()));
    }

    let counted: Vec<_> =
        reviews.iter().map(|kept| &kept.1).filter(|own| own.kind == kind && !own.is_practice).collect();
    let puzzles = distinct_puzzles(&reviews);
    let unsolved = || puzzles.iter().filter(|(_, puzzle)| !puzzle.is_solved);
    let next = unsolved().min_by_key(|(_, puzzle)| (puzzle.last_tried, Reverse(puzzle.cost)));
    Overview {
        fingerprints: reviews.iter().map(|(_, review)| review.fingerprint).collect(),
        report: reviews.iter().find(|(_, review)| review.fingerprint == shown).map(|(_, review)| report::of(review)),
        sheet: Sheet::of(|view| {
            show_trend(&counted, kind, view);
            show_habits(&counted[counted.len().saturating_sub(RECENT_GAMES)..], view);
            show_puzzles(unsolved().count(), puzzles.len(), view);
        }),
        puzzle: next.map(|(id, puzzle)| posed(id.clone(), puzzle, unsolved().count(), advisor)),
        filing,
    }
}

/// A game that was played on from another shares its mistakes. The first to have a board keeps its tries.
fn distinct_puzzles(reviews: &[(String, KeptReview)]) -> Vec<(PuzzleId, KeptPuzzle)> {
    let mut seen = rustc_hash::FxHashSet::default();
    let all = reviews.iter().flat_map(|(key, review)| review.puzzles.iter().map(move |puzzle| (key, puzzle)));
    let first = all.filter(|(_, puzzle)| seen.insert(puzzle.board));
    first.map(|(key, puzzle)| ((key.clone(), print_of(puzzle)), *puzzle)).collect()
}

fn print_of(puzzle: &KeptPuzzle) -> u32 {
    fingerprint(puzzle.board.exponents())
}

fn show_trend(reviews: &[&KeptReview], kind: GameKind, view: &mut View) {
    let accuracies: Vec<f32> = reviews.iter().map(|review| share(review.accuracy)).collect();
    view.show(Id::Trend, !reviews.is_empty());
    view.show(Id::TrendChart, reviews.len() > 1);
    view.line_chart(Id::TrendLine, &accuracies);
    let latest = percent(accuracies.last().copied().unwrap_or(0.0));
    let mean = percent(accuracies.iter().sum::<f32>() / accuracies.len().max(1) as f32);
    let count = grouped(reviews.len());
    let figures = match reviews.len() {
        1 => text!("accuracy {latest}% in the one game reviewed", "振り返った1ゲームの正確さ {latest}%"),
        _ => text!(
            "accuracy {mean}% on average in {count} games reviewed, and {latest}% in the latest",
            "振り返った{count}ゲームの正確さは平均{mean}%、最新{latest}%"
        ),
    };
    view.text(Id::TrendFigures, &kind_name(kind).and(&figures));
}

fn show_habits(reviews: &[&KeptReview], view: &mut View) {
    let total = |&kind: &FaultKind| {
        let habits = || reviews.iter().flat_map(|review| &review.habits).filter(|habit| habit.kind == kind);
        let count: u64 = habits().map(|habit| u64::from(habit.count)).sum();
        let cost: u64 = habits().map(|habit| u64::from(habit.cost)).sum();
        Some((words::habit(kind).filter(|_| count > 0)?, count, cost))
    };
    let mut habits: Vec<_> = FaultKind::VARIANTS.iter().filter_map(total).collect();
    let all_costs: u64 = reviews.iter().flat_map(|review| &review.habits).map(|habit| u64::from(habit.cost)).sum();
    habits.sort_by_key(|&(_, _, cost)| Reverse(cost));
    habits.truncate(LISTED_HABITS);
    view.show(Id::HabitsBox, !habits.is_empty());
    let row = |([title, cure], count, cost): ([_; 2], u64, u64)| {
        let part = percent(cost as f32 / all_costs.max(1) as f32);
        let times = if count == 1 { "Once".to_owned() } else { format!("{} times", grouped(count)) };
        let price = text!("{times}, for {part}% of what your errors cost.", "{count}回、ミスによる損の{part}%。");
        Row { title, detail: price.then(&cure), ..Row::default() }
    };
    view.rows(Id::Habits, habits.into_iter().map(row).collect());
}

fn show_puzzles(unsolved: usize, all: usize, view: &mut View) {
    let solved = all - unsolved;
    let words = match (unsolved, all) {
        (_, 0) => {
            text!("A mistake in a reviewed game becomes a puzzle.", "振り返ったゲームの悪手が練習問題になります。")
        }
        (0, _) => text!("All solved: {solved} of {all}.", "{all}問すべて解きました。"),
        _ => text!(
            "Your own mistakes: {unsolved} to solve, {solved} solved.",
            "自分の悪手から：残り{unsolved}問、正解{solved}問。"
        ),
    };
    view.text(Id::PuzzleCount, &words);
    view.show(Id::PuzzleStart, unsolved > 0);
}

fn posed(id: PuzzleId, puzzle: &KeptPuzzle, unsolved: usize, advisor: &mut Advisor) -> Puzzle {
    let board = turned(&puzzle.board, puzzle.misses);
    let counsel = counsel::on(Matter { board, rules: Rules::Classic, is_for_autoplay: false }, Effort::Fast, advisor);
    let reply = |answer: Direction| match &counsel.on(answer).criticism {
        Some(criticism) => criticism.clone(),
        None if counsel.best == Some(answer) => {
            text!("Solved!", "正解！").then(&direction(answer)).then(&text!("is best.", "が最善手です。"))
        }
        None => text!("Solved!", "正解！")
            .then(&direction(answer))
            .then(&text!("is nearly as good as the best.", "も最善手とほぼ同じです。")),
    };
    let question = match puzzle.misses {
        0 => text!("You went wrong here. Find a good move.", "実戦で間違えた局面です。どう動かしますか？"),
        _ => {
            text!(
                "You missed this one; it is turned round. Find a good move.",
                "前に間違えた問題を回転しました。どう動かしますか？"
            )
        }
    };
    let question = question.then(&text!("({unsolved} to go)", "（残り{unsolved}問）"));
    Puzzle { id, question, replies: Direction::ALL.map(reply), counsel }
}

/// A quarter turn further for each miss, so that remembering the answer's direction is not enough.
fn turned(board: &Board, misses: u32) -> Board {
    let size = board.size();
    let quarter_turn = |board: Board, _| {
        let from = |cell: usize| board.exponents()[(size - 1 - cell % size) * size + cell / size];
        (0..size * size).fold(board, |turned, cell| turned.with_exponent(cell, from(cell)))
    };
    (0..misses % 4).fold(*board, quarter_turn)
}
