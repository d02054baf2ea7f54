//! The page's side of the advisor: what has been asked, what is known about the board, and the review in progress.

use super::advice::{Answer, Question};
use crate::app::context::Context;
use crate::app::event::Effect;
use crate::app::text::text;
use crate::twenty48::advisor::{Advice, Effort, MoveReview};
use crate::twenty48::{Board, Game};

/// Small enough that a hint asked for during a review waits only a moment.
const REVIEW_BATCH: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Weights {
    #[default]
    NotWanted,
    Loading(f32),
    InUse,
    Failed,
}

pub struct Review {
    number: u32,
    /// Its cursor is at the first move that has not been sent to the worker.
    pub game: Game,
    pub moves: Vec<MoveReview>,
}

impl Review {
    pub fn is_done(&self) -> bool {
        self.moves.len() >= self.game.moves().len()
    }
}

#[derive(Default)]
pub struct Coach {
    /// Only one question about a board is out at a time, so fast play cannot pile them up.
    is_waiting: bool,
    known: Option<(Board, Advice)>,
    pub(super) weights: Weights,
    pub(super) review: Option<Review>,
    reviews_begun: u32,
    /// Set when the worker dies, so that whatever wants advice stops asking.
    pub(super) has_failed: bool,
}

impl Coach {
    /// Advice is kept with its board, so it can never be shown for another.
    pub(super) fn advice_for(&self, board: &Board) -> Option<&Advice> {
        self.known.as_ref().filter(|(known, _)| known == board).map(|(_, advice)| advice)
    }

    pub(super) fn forget(&mut self) {
        self.known = None;
    }

    pub(super) fn ask(&mut self, board: &Board, effort: Effort, context: &mut Context) {
        if self.advice_for(board).is_none() && !std::mem::replace(&mut self.is_waiting, true) {
            context.request(Effect::Advisor(Question::Advise(*board, effort)));
            self.want_weights(context);
        }
    }

    pub(super) fn begin_review(&mut self, mut game: Game, context: &mut Context) {
        game.seek(0);
        self.reviews_begun += 1;
        self.review = Some(Review { number: self.reviews_begun, game, moves: Vec::new() });
        self.want_weights(context);
        self.continue_review(context);
    }

    fn continue_review(&mut self, context: &mut Context) {
        let Some(review) = self.review.as_mut().filter(|review| !review.is_done()) else { return };
        let next = || Some((*review.game.board(), review.game.redo()?.direction));
        let batch = std::iter::from_fn(next).take(REVIEW_BATCH).collect();
        context.request(Effect::Advisor(Question::Review(review.number, batch)));
    }

    fn want_weights(&mut self, context: &mut Context) {
        if self.weights == Weights::NotWanted {
            self.weights = Weights::Loading(0.0);
            context.request(Effect::FetchWeights);
        }
    }

    pub(in crate::app) fn weights_progress(&mut self, share: f32) {
        self.weights = Weights::Loading(share);
    }

    pub(in crate::app) fn weights_fetched(&mut self, is_attached: bool, context: &mut Context) {
        if is_attached {
            context.request(Effect::Advisor(Question::UseWeights));
        } else {
            self.weights = Weights::Failed;
        }
    }

    pub(super) fn receive(&mut self, answer: Answer, context: &mut Context) {
        match answer {
            Answer::Advice(board, advice) => (self.known, self.is_waiting) = (Some((board, advice)), false),
            Answer::Review(number, moves) => {
                if let Some(review) = self.review.as_mut().filter(|review| review.number == number) {
                    review.moves.extend(moves);
                    context.effects.extend(review.is_done().then_some(Effect::Reveal("review-result")));
                    self.continue_review(context);
                }
            }
            Answer::Weights(false) => self.weights = Weights::Failed,
            Answer::Weights(true) => {
                self.weights = Weights::InUse;
                // One review is one evaluator's opinion.
                if let Some(review) = self.review.take_if(|review| !review.is_done()) {
                    self.begin_review(review.game, context);
                }
            }
        }
    }

    pub(in crate::app) fn lose_worker(&mut self, context: &mut Context) {
        *self = Self { reviews_begun: self.reviews_begun, has_failed: true, ..Self::default() };
        context.warn(text!(
            "The advisor stopped. Your game is safe; ask again to restart it.",
            "アドバイザーが停止しました。ゲームは無事です。もう一度使うと再起動します。"
        ));
    }
}
