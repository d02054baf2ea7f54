//! The commands that ask for advice or let the advisor play, and the advisor's responses.

use super::hint::Hint;
use super::protocol::{AdviceQuery, AdvisorResponse};
use super::state::HeldMoveRuling;
use super::weights::WeightsDownload;
use crate::app::shell::Numbered;
use crate::app::stored::Setting;
use crate::app::twenty48::play::{BoardMessage, BoardMode};
use crate::app::twenty48::storage::GameChange;
use crate::app::twenty48::{Context, GameScreen};
use crate::app::ui::{Text, commands};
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
                if let BoardMessage::Warning(direction) = self.shown.message {
                    self.slide(direction, context);
                }
            }
            CoachCommand::ToggleAutoplay => self.toggle_autoplay(context),
            CoachCommand::FetchWeights => self.weights.retry(context),
        }
    }

    /// A response of `None` means that the worker has died.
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
                // From here on, the screen says that its advice is the trained evaluator's.
                self.coach.known.take_if(|known| known.wants_weights);
                if let Some(replay) = self.reviews.take_outdated() {
                    self.begin_review(replay, context);
                }
            }
        }
        if self.playback.is_at_full_speed() {
            self.autoplay(context);
        }
    }

    /// Stops everything that would go on asking for advice.
    fn on_advisor_death(&mut self, context: &mut Context) {
        self.coach.lose_worker(context);
        self.weights = WeightsDownload::default();
        self.reviews.cancel();
        self.playback.stop();
        self.shown.message = BoardMessage::None;
        context.choose(Setting::Coach(false));
    }

    pub(crate) fn update_coach(&mut self, context: &mut Context) {
        if context.is_shown() {
            self.check_held_moves_and_ask(context);
        }
        self.coach.update(context);
        self.weights.update(context);
    }

    /// Describes the shown board for a request for advice.
    pub(crate) fn query(&self) -> AdviceQuery {
        AdviceQuery { board: *self.board(), rules: self.shown_kind().1, is_for_autoplay: self.is_autoplaying() }
    }

    /// Lets held moves through or stops them, and asks for the advice that is wanted.
    fn check_held_moves_and_ask(&mut self, context: &mut Context) {
        let is_coaching = context.settings().coach() && self.shown.is_in_play();
        while let Some(held_move) = self.coach.next_held_move(self.query(), is_coaching, context) {
            match held_move {
                HeldMoveRuling::Play { direction, is_helped } => {
                    self.change(GameChange::Play { direction, is_helped }, context)
                }
                HeldMoveRuling::Stop(direction) => {
                    self.mark_helped(context);
                    self.shown.message = BoardMessage::Warning(direction);
                }
            }
        }
        let query = self.query();
        let advice = self.coach.advice_for(query);
        match (self.shown.message, &self.shown.mode) {
            // The trained evaluator may not share the opinion of the built-in one.
            (BoardMessage::Warning(direction), _) if advice.is_some_and(|advice| !advice.on(direction).is_stopped) => {
                self.shown.message = BoardMessage::None
            }
            (BoardMessage::Hint, BoardMode::Watch(game)) => {
                self.games.current.mark_helped_in(game, &mut self.games.archive, context)
            }
            _ => {}
        }
        if query.is_for_autoplay || is_coaching || self.shown.message.shows_advice() {
            self.coach.want_advice(query, context);
        }
    }

    fn mark_helped(&mut self, context: &mut Context) {
        self.reconcile(context);
        self.games.current.mark_helped(&mut self.games.archive, context);
    }

    fn ask_for_hint(&mut self, context: &mut Context) {
        if !self.shown.shows_game() || self.shown_game().over() {
            return;
        }
        if self.shown.is_in_play() {
            self.mark_helped(context);
        }
        self.weights.retry(context);
        self.shown.message = BoardMessage::Hint;
        self.playback.stop();
    }

    pub(crate) fn autoplay(&mut self, context: &mut Context) {
        let Some(advice) = self.coach.advice_for(self.query()) else { return };
        // Under console rules a board that cannot slide may still take a tile.
        let direction = advice.best.unwrap_or(Direction::Left);
        if !self.shown.is_in_play() || !self.playback.take_autoplay_move(context.now()) {
            return;
        }
        self.change(GameChange::Play { direction, is_helped: true }, context);
        if let Some(game) = self.games.archive.get(self.games.current.key()) {
            self.stored_reviews.mark_autoplayed(game, context);
        }
        self.shown.message = BoardMessage::None;
        context.announce(Text::default());
        if !self.playback.is_animated() {
            self.shown.turn = None;
        }
        if self.games.game().over() {
            self.playback.stop();
        }
    }

    fn toggle_autoplay(&mut self, context: &mut Context) {
        if self.is_autoplaying() {
            return self.playback.stop();
        }
        self.leave(context);
        if !self.games.game().over() {
            self.playback.start(context.now());
        }
    }
}
