//! Describes what the stored reviews add up to: accuracy over time, the costliest habits, and the puzzles.

use std::cmp::Reverse;

use strum::VariantArray;

use super::format::StoredReview;
use super::ids::Id;
use super::report::share;
use crate::app::twenty48::coach::reasons;
use crate::app::twenty48::learning::lesson_button;
use crate::app::twenty48::storage::format::{GameKind, kind_of};
use crate::app::twenty48::{GameScreen, words};
use crate::app::ui::{Row, View, grouped, percent, text};
use crate::twenty48::advisor::FaultKind;

/// Habits come from only this many recent games, so that a cured habit drops out.
const RECENT_GAMES: usize = 10;
const LISTED_HABITS: usize = 3;

impl GameScreen {
    pub(crate) fn show_reviews(&self, view: &mut View) {
        view.enable(Id::ReviewStart, self.length() > 0);
        self.reviews.show(self.shown_replay().fingerprint(), view);
        let has_any = !self.stored_reviews.by_key.is_empty();
        view.show(Id::NoStoredReviews, !has_any);
        view.show(Id::StoredReviews, has_any);
        let kind = kind_of(self.shown_game().setup());
        let all = self.stored_reviews.by_key.values();
        let counted: Vec<_> = all.filter(|review| review.kind == kind && !review.is_practice).collect();
        show_trend(&counted, kind, view);
        show_habits(&counted[counted.len().saturating_sub(RECENT_GAMES)..], view);
        let puzzles = self.stored_reviews.puzzles();
        let unsolved = puzzles.iter().filter(|(_, puzzle)| !puzzle.is_solved).count();
        show_puzzles(unsolved, puzzles.len(), view);
        view.show(Id::PuzzleStart, unsolved > 0);
    }
}

fn show_trend(reviews: &[&StoredReview], kind: GameKind, view: &mut View) {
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
    view.text(Id::TrendFigures, &words::kind(kind).and(&figures));
}

fn show_habits(reviews: &[&StoredReview], view: &mut View) {
    let total = |&kind: &FaultKind| {
        let habits = || reviews.iter().flat_map(|review| &review.habits).filter(|habit| habit.kind == kind);
        let count: u64 = habits().map(|habit| u64::from(habit.count)).sum();
        let cost: u64 = habits().map(|habit| u64::from(habit.cost)).sum();
        Some((reasons::habit(kind).filter(|_| count > 0)?, kind, count, cost))
    };
    let mut habits: Vec<_> = FaultKind::VARIANTS.iter().filter_map(total).collect();
    let all_costs: u64 = reviews.iter().flat_map(|review| &review.habits).map(|habit| u64::from(habit.cost)).sum();
    habits.sort_by_key(|&(.., cost)| Reverse(cost));
    habits.truncate(LISTED_HABITS);
    view.show(Id::HabitsBox, !habits.is_empty());
    let row = |([title, cure], kind, count, cost): ([_; 2], FaultKind, u64, u64)| {
        let part = percent(cost as f32 / all_costs.max(1) as f32);
        let times = if count == 1 { "Once".to_owned() } else { format!("{} times", grouped(count)) };
        let price = text!("{times}, for {part}% of what your errors cost.", "{count}回、ミスによる損の{part}%。");
        Row { title, detail: price.then(&cure), buttons: vec![lesson_button(kind)], ..Row::default() }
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
}
