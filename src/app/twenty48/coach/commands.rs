//! The commands that ask for advice or let the advisor play, and the advisor's responses.

use super::hint::Hint;
use super::protocol::{AdviceQuery, AdvisorResponse};
use super::state::HeldMove;
use super::weights::Weights;
use crate::app::shell::workers::Numbered;
use crate::app::stored::settings::Setting;
use crate::app::twenty48::context::Context;
use crate::app::twenty48::play::shown_board::{BoardMessage, BoardMode};
use crate::app::twenty48::screen::GameScreen;
use crate::app::twenty48::storage::current::GameChange;
use crate::app::ui::control::commands;
use crate::app::ui::text::Text;
use crate::twenty48::Direction;

commands! {
    pub enum CoachCommand {
        "2048.hint" => Hint,
        /// Make the move that the coach has stopped.
        "2048.play-anyway" => PlayAnyway,
        "2048.autoplay" => ToggleAutoplay,
        "2048.fetch-weights" => FetchWeights,
    }
}

impl GameScreen {
    pub(crate) fn run_coach(&mut self, command: CoachCommand, context: &mut Context) {
        match command {
            CoachCommand::Hint => self.ask_for_hint(context),
            CoachCommand::PlayAnyway => {
                if let BoardMessage::Warning(direction) = self.shown.message() {
                    self.slide(direction, context);
                }
            }
            CoachCommand::ToggleAutoplay => self.toggle_autoplay(context),
            CoachCommand::FetchWeights => self.weights.retry(context),
        }
    }

    /// `None` says that the worker has died.
    pub(crate) fn on_advisor_response(&mut self, response: Option<Numbered<AdvisorResponse>>, context: &mut Context) {
        let Some(Numbered { id, message }) = response else { return self.on_advisor_death(context) };
        match message {
            AdvisorResponse::Advice(advice) if self.puzzles.awaits(id) => self.puzzles.receive(Hint::new(*advice)),
            AdvisorResponse::Advice(advice) if self.coach.awaits(id) => {
                if advice.wants_weights {
                    self.weights.want(context);
                }
                self.coach.receive(Hint::new(*advice), context);
            }
            AdvisorResponse::Review(progress) if self.reviews.awaits(id) => self.on_review_progress(*progress, context),
            AdvisorResponse::Advice(_) | AdvisorResponse::Review(_) => {}
            AdvisorResponse::Weights(false) => self.weights.on_failure(context),
            AdvisorResponse::Weights(true) => {
                self.weights.on_in_use();
                self.coach.on_weights_in_use();
                if let Some(replay) = self.reviews.take_outdated() {
                    self.begin_review(replay, context);
                }
            }
        }
        if self.pacing.is_flat_out() {
            self.autoplay(context);
        }
    }

    /// Whatever wants advice must stop asking.
    fn on_advisor_death(&mut self, context: &mut Context) {
        self.coach.lose_worker(context);
        self.weights = Weights::default();
        self.reviews.cancel();
        self.pacing.stop();
        self.shown.say(BoardMessage::None);
        context.choose(Setting::Coach(false));
    }

    pub(crate) fn update_coach(&mut self, context: &mut Context) {
        if context.is_shown() {
            self.consult(context);
        }
        self.coach.update(context);
        self.weights.update(context);
    }

    /// What advice on the board shown would be about.
    pub(crate) fn query(&self) -> AdviceQuery {
        let is_for_autoplay = self.is_autoplaying();
        AdviceQuery { board: *self.board(), rules: self.shown_rules(), is_for_autoplay }
    }

    /// Lets held moves through or stops them, and asks for the advice that is wanted.
    fn consult(&mut self, context: &mut Context) {
        let is_coaching = context.settings().coach() && self.shown.is_in_play();
        while let Some(held_move) = self.coach.next_held_move(self.query(), is_coaching, context) {
            match held_move {
                HeldMove::Play { direction, is_helped } => {
                    self.change(GameChange::Play { direction, is_helped }, context)
                }
                HeldMove::Stop(direction) => {
                    self.mark_helped(context);
                    self.shown.say(BoardMessage::Warning(direction));
                }
            }
        }
        let query = self.query();
        let advice = self.coach.advice_for(query);
        match (self.shown.message(), self.shown.mode()) {
            // The trained evaluator may not share the opinion of the built-in one.
            (BoardMessage::Warning(direction), _) if advice.is_some_and(|advice| !advice.on(direction).is_stopped) => {
                self.shown.say(BoardMessage::None)
            }
            (BoardMessage::Hint, BoardMode::Watch(game)) => self.games.mark_helped_in(game, context),
            _ => {}
        }
        if query.is_for_autoplay || is_coaching || self.shown.message().shows_advice() {
            self.coach.want_advice(query, context);
        }
    }

    fn mark_helped(&mut self, context: &mut Context) {
        self.reconcile(context);
        self.games.mark_helped(context);
    }

    fn ask_for_hint(&mut self, context: &mut Context) {
        if !self.shown.shows_game() || self.shown_game().over() {
            return;
        }
        if self.shown.is_in_play() {
            self.mark_helped(context);
        }
        self.weights.retry(context);
        self.shown.say(BoardMessage::Hint);
        self.pacing.stop();
    }

    pub(crate) fn autoplay(&mut self, context: &mut Context) {
        let Some(advice) = self.coach.advice_for(self.query()) else { return };
        // Under console rules a board that cannot slide may still take a tile.
        let direction = advice.best.unwrap_or(Direction::Left);
        if !self.shown.is_in_play() || !self.pacing.take_autoplay_move(context.now()) {
            return;
        }
        self.change(GameChange::Play { direction, is_helped: true }, context);
        if let Some(game) = self.games.archive().get(self.games.current().key()) {
            self.stored_reviews.mark_autoplayed(game, context);
        }
        self.shown.say(BoardMessage::None);
        context.announce(Text::default());
        if !self.pacing.is_animated() {
            self.shown.animate(None);
        }
        if self.games.game().over() {
            self.pacing.stop();
        }
    }

    fn toggle_autoplay(&mut self, context: &mut Context) {
        if self.is_autoplaying() {
            return self.pacing.stop();
        }
        self.leave(context);
        if !self.games.game().over() {
            self.pacing.start(context.now());
        }
    }
}
