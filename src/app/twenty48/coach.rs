//! The page's side of the advisor: what has been asked, what is known, and the moves that wait for its word.

use std::collections::VecDeque;

use super::advice::{Counsel, Matter, Question};
use super::context::{Context, Errand};
use super::weights::Weights;
use crate::app::requests::{Numbered, RequestId};
use crate::app::ui::text::text;
use crate::twenty48::Direction;

/// The player is told of a wait for advice that is longer than the first, and kept waiting no longer than the second.
const SLOW_MS: f64 = 400.0;
const STALLED_MS: f64 = 3000.0;

/// What becomes of a move that has waited.
pub enum Ruling {
    Play { direction: Direction, is_helped: bool },
    Stop(Direction),
}

#[derive(Default)]
pub struct Coach {
    /// When the question about a board was asked. Only one is out at a time, so fast play cannot pile them up.
    asked_at: Option<f64>,
    /// When the timer that looks at that wait is due.
    alarm: f64,
    has_told_of_stall: bool,
    known: Option<Counsel>,
    held: VecDeque<Direction>,
    weights: Weights,
}

impl Coach {
    /// Advice is kept with its board, so it can never be shown for another.
    pub fn advice_for(&self, matter: Matter) -> Option<&Counsel> {
        self.known.as_ref().filter(|known| known.matter == matter)
    }

    pub fn forget_advice(&mut self) {
        self.known = None;
    }

    pub fn want_advice(&mut self, matter: Matter, context: &mut Context) {
        if self.advice_for(matter).is_none() && self.asked_at.is_none() {
            self.asked_at = Some(context.now());
            ask(Question::Advise(matter, context.settings().effort()), context);
        }
    }

    /// Sets the timers for what is awaited.
    pub fn keep_up(&mut self, context: &mut Context) {
        self.weights.keep_up(context);
        let now = context.now();
        let next = |since: f64| [since + SLOW_MS, since + STALLED_MS].into_iter().find(|&time| time > now);
        if let Some(time) = self.asked_at.and_then(next).filter(|_| now >= self.alarm) {
            self.alarm = time;
            context.wake_at(time);
        }
    }

    /// Whether advice has been awaited for long enough to say so.
    pub fn is_slow(&self, now: f64) -> bool {
        self.asked_at.is_some_and(|since| now >= since + SLOW_MS)
    }

    pub fn is_holding(&self) -> bool {
        !self.held.is_empty()
    }

    /// Keeps a move back until there is advice for its board.
    pub fn hold(&mut self, direction: Direction) {
        self.held.push_back(direction);
    }

    pub fn drop_held(&mut self) {
        self.held.clear();
    }

    /// The ruling on the first held move, once there is one. With coaching off, every move goes through.
    pub fn next_ruling(&mut self, matter: Matter, is_coaching: bool, context: &mut Context) -> Option<Ruling> {
        let direction = *self.held.front()?;
        let advice = self.advice_for(matter).filter(|_| is_coaching);
        let is_helped = advice.is_some();
        if advice.is_some_and(|advice| advice.on(direction).is_stopped) {
            self.held.clear();
            return Some(Ruling::Stop(direction));
        }
        if is_coaching && !is_helped {
            self.asked_at.filter(|since| context.now() >= since + STALLED_MS)?;
            if !std::mem::replace(&mut self.has_told_of_stall, true) {
                context.warn(text!(
                    "The coach has not answered, so your moves go unchecked until it does.",
                    "コーチが応答しないため、応答があるまでは確認なしで進みます。"
                ));
            }
        }
        self.held.pop_front();
        Some(Ruling::Play { direction, is_helped })
    }

    pub fn receive(&mut self, counsel: Counsel, context: &mut Context) {
        if counsel.wants_weights {
            self.want_weights(context);
        }
        self.known = Some(counsel);
        self.asked_at = None;
        if std::mem::take(&mut self.has_told_of_stall) {
            context.tell(text!("The coach is ready.", "コーチの準備ができました。"));
        }
    }

    /// All that the worker knew went with it. The held moves are still the player's.
    pub fn lose_worker(&mut self, context: &mut Context) {
        *self = Self { held: std::mem::take(&mut self.held), ..Self::default() };
        context.warn(text!(
            "The advisor stopped. Your game is safe; ask again to restart it.",
            "アドバイザーが停止しました。ゲームは無事です。もう一度使うと再起動します。"
        ));
    }

    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    pub fn want_weights(&mut self, context: &mut Context) {
        self.weights.want(context);
    }

    /// What is shown is said to be the trained evaluator's from here on.
    pub fn weights_in_use(&mut self) {
        self.weights.note_in_use();
        self.known.take_if(|known| known.wants_weights);
    }

    pub fn retry_weights(&mut self, context: &mut Context) {
        self.weights.retry(context);
    }

    pub fn weights_progress(&mut self, share: f32, context: &Context) {
        self.weights.note_progress(share, context);
    }

    pub fn weights_attached(&mut self, context: &mut Context) {
        self.weights.note_arrival();
        ask(Question::UseWeights, context);
    }

    pub fn weights_failed(&mut self, context: &mut Context) {
        self.weights.note_failure(context);
    }
}

/// The answer names its board, so it needs no number.
fn ask(question: Question, context: &mut Context) {
    context.errand(Errand::Ask(Numbered { id: RequestId::default(), message: question }));
}
