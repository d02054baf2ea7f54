//! The page's side of the advisor: what has been asked, what is known, and the moves that wait for its word.

use std::collections::VecDeque;

use super::advice::{Answer, Question};
use super::context::{Context, Errand};
use super::ids::Id;
use super::review::Review;
use crate::app::context::Effect;
use crate::app::requests::{Numbered, RequestId};
use crate::app::ui::text::{Text, percent, text};
use crate::twenty48::advisor::{Advice, Grade};
use crate::twenty48::{Board, Direction, Game};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum WeightsState {
    #[default]
    NotWanted,
    Loading(f32),
    InUse,
    Failed,
}

/// What becomes of a move that has waited.
pub enum Ruling {
    Play(Direction),
    Stop(Direction),
}

#[derive(Default)]
pub struct Coach {
    last_request: RequestId,
    /// Only one question about a board is out at a time, so fast play cannot pile them up.
    is_waiting: bool,
    known: Option<(Board, Advice)>,
    held: VecDeque<Direction>,
    weights: WeightsState,
    review: Option<Review>,
    /// The request for the review's next verdicts.
    review_request: Option<RequestId>,
}

impl Coach {
    /// Advice is kept with its board, so it can never be shown for another.
    pub fn advice_for(&self, board: &Board) -> Option<&Advice> {
        self.known.as_ref().filter(|(known, _)| known == board).map(|(_, advice)| advice)
    }

    pub fn forget_advice(&mut self) {
        self.known = None;
    }

    pub fn want_advice(&mut self, board: &Board, context: &mut Context) {
        if self.advice_for(board).is_none() && !self.is_waiting {
            self.is_waiting = true;
            self.ask(Question::Advise(*board, context.settings().effort()), context);
            self.want_weights(context);
        }
    }

    /// Keeps a move back until there is advice for its board.
    pub fn hold(&mut self, direction: Direction) {
        self.held.push_back(direction);
    }

    pub fn drop_held(&mut self) {
        self.held.clear();
    }

    /// The ruling on the first held move, once there is one. With coaching off, every move goes through.
    pub fn next_ruling(&mut self, board: &Board, is_coaching: bool) -> Option<Ruling> {
        let direction = *self.held.front()?;
        if is_coaching && matches!(self.advice_for(board)?.grade(direction), Grade::Mistake | Grade::Blunder) {
            self.held.clear();
            return Some(Ruling::Stop(direction));
        }
        self.held.pop_front().map(Ruling::Play)
    }

    pub fn review(&self) -> Option<&Review> {
        self.review.as_ref()
    }

    pub fn begin_review(&mut self, game: Game, context: &mut Context) {
        self.review = Some(Review::new(game));
        self.want_weights(context);
        self.continue_review(context);
    }

    pub fn cancel_review(&mut self) {
        self.review = None;
    }

    fn continue_review(&mut self, context: &mut Context) {
        let batch = self.review.as_mut().filter(|review| !review.is_done()).map(Review::next_batch);
        self.review_request = batch.map(|batch| self.ask(Question::Review(batch), context));
    }

    fn ask(&mut self, question: Question, context: &mut Context) -> RequestId {
        self.last_request = self.last_request.next();
        context.errand(Errand::Ask(Numbered { id: self.last_request, message: question }));
        self.last_request
    }

    pub fn receive(&mut self, answer: Numbered<Answer>, context: &mut Context) {
        match answer.message {
            Answer::Advice(board, advice) => {
                self.known = Some((board, advice));
                self.is_waiting = false;
            }
            Answer::Review(_) if self.review_request != Some(answer.id) => {}
            Answer::Review(verdicts) => {
                let Some(review) = &mut self.review else { return };
                review.add(verdicts);
                if review.is_done() {
                    context.request(Effect::Reveal(Id::ReviewResult.into()));
                }
                self.continue_review(context);
            }
            Answer::Weights(false) => self.weights_failed(),
            Answer::Weights(true) => {
                self.weights = WeightsState::InUse;
                // One review is one evaluator's opinion.
                if let Some(review) = self.review.as_ref().filter(|review| !review.is_done()) {
                    self.begin_review(review.game().clone(), context);
                }
            }
        }
    }

    /// All that the worker knew went with it. The held moves are still the player's.
    pub fn lose_worker(&mut self, context: &mut Context) {
        *self = Self { last_request: self.last_request, held: std::mem::take(&mut self.held), ..Self::default() };
        context.warn(text!(
            "The advisor stopped. Your game is safe; ask again to restart it.",
            "アドバイザーが停止しました。ゲームは無事です。もう一度使うと再起動します。"
        ));
    }

    fn want_weights(&mut self, context: &mut Context) {
        if self.weights == WeightsState::NotWanted {
            self.weights = WeightsState::Loading(0.0);
            context.errand(Errand::FetchWeights);
        }
    }

    pub fn weights_progress(&mut self, share: f32) {
        self.weights = WeightsState::Loading(share);
    }

    pub fn weights_attached(&mut self, context: &mut Context) {
        self.ask(Question::UseWeights, context);
    }

    pub fn weights_failed(&mut self) {
        self.weights = WeightsState::Failed;
    }

    pub fn describe_weights(&self) -> Text {
        match self.weights {
            WeightsState::NotWanted => text!(
                "The trained evaluator downloads when you first ask for advice.",
                "学習済みの評価データは、初めて助言を求めたときにダウンロードされます。"
            ),
            WeightsState::Loading(share) => {
                let share = percent(share);
                text!(
                    "Downloading the trained evaluator: {share}%. The built-in one serves meanwhile.",
                    "学習済みの評価データを取得中：{share}%。その間は内蔵の評価を使います。"
                )
            }
            WeightsState::InUse => text!("Using the trained evaluator.", "学習済みの評価を使っています。"),
            WeightsState::Failed => text!(
                "The trained evaluator could not be loaded, so the built-in one is in use.",
                "学習済みの評価データを読み込めなかったため、内蔵の評価を使っています。"
            ),
        }
    }
}
