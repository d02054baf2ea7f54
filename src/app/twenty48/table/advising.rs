//! The table's dealings with the advisor: hints, warnings, autoplay, reviews and puzzles.

use super::Table;
use crate::app::context::Effect;
use crate::app::requests::Numbered;
use crate::app::stored::settings::Setting;
use crate::app::surround::Tab;
use crate::app::twenty48::advice::Answer;
use crate::app::twenty48::attempt::Attempt;
use crate::app::twenty48::cards::Card;
use crate::app::twenty48::coach::Ruling;
use crate::app::twenty48::context::{AdvisorNews, Context};
use crate::app::twenty48::current::Change;
use crate::app::twenty48::ids::Id;
use crate::app::twenty48::record::Replay;
use crate::app::twenty48::tabletop::{Message, Mode};
use crate::app::ui::text::Text;
use crate::twenty48::Direction;

impl Table {
    pub fn hear(&mut self, news: AdvisorNews, context: &mut Context) {
        match news {
            AdvisorNews::Answer(answer) => {
                self.receive(answer, context);
                if self.pacing.is_flat_out() {
                    self.autoplay(context);
                }
            }
            AdvisorNews::WorkerDied => {
                // Whatever wants advice must stop asking.
                self.coach.lose_worker(context);
                self.reviews.cancel();
                self.notebook.lose_worker();
                self.pacing.stop();
                self.tabletop.say(Message::None);
                context.choose(Setting::Coach(false));
            }
            AdvisorNews::WeightsProgress(share) => self.coach.weights_progress(share, context),
            AdvisorNews::WeightsAttached => self.coach.weights_attached(context),
            AdvisorNews::WeightsFailed => self.coach.weights_failed(context),
        }
    }

    fn receive(&mut self, Numbered { id, message }: Numbered<Answer>, context: &mut Context) {
        match message {
            Answer::Advice(counsel) => self.coach.receive(*counsel, context),
            Answer::Review(mut progress) if self.reviews.awaits(id) => {
                self.notebook.file(std::mem::take(&mut progress.filing), context);
                let mut games = self.games.archive().all().map(|(_, game)| game);
                let game = games.find(|game| Some(game.identity()) == self.reviews.own_identity());
                self.reviews.receive(progress, game.and_then(|game| self.notebook.own_game(game)), context);
                if self.reviews.wants_weights() {
                    self.coach.want_weights(context);
                }
            }
            Answer::Review(_) => {}
            Answer::Notebook(overview) => {
                if let Some(report) = self.notebook.receive(*overview, context) {
                    self.reviews.open(report);
                }
            }
            Answer::Weights(false) => self.coach.weights_failed(context),
            Answer::Weights(true) => {
                self.coach.weights_in_use();
                if let Some(replay) = self.reviews.take_outdated() {
                    self.begin_review(replay, context);
                }
            }
        }
    }

    /// Lets held moves through or stops them, and asks for the advice that is wanted.
    pub(super) fn consult(&mut self, context: &mut Context) {
        let is_coaching = context.settings().coach() && self.tabletop.is_in_play();
        while let Some(ruling) = self.coach.next_ruling(self.matter(), is_coaching, context) {
            match ruling {
                Ruling::Play { direction, is_helped } => self.change(Change::Play { direction, is_helped }, context),
                Ruling::Stop(direction) => {
                    self.note_help(context);
                    self.tabletop.say(Message::Warning(direction));
                }
            }
        }
        let matter = self.matter();
        let advice = self.coach.advice_for(matter);
        match (self.tabletop.message(), self.tabletop.mode()) {
            // The trained evaluator may not share the opinion of the built-in one.
            (Message::Warning(direction), _) if advice.is_some_and(|advice| !advice.on(direction).is_stopped) => {
                self.tabletop.say(Message::None)
            }
            (Message::Hint, Mode::Watch(game)) => self.games.note_help_in(game, context),
            _ => {}
        }
        if matter.is_for_autoplay || is_coaching || self.tabletop.message().shows_advice() {
            self.coach.want_advice(matter, context);
        }
    }

    fn note_help(&mut self, context: &mut Context) {
        self.reconcile(context);
        self.games.note_help(context);
    }

    pub(super) fn hint(&mut self, context: &mut Context) {
        if !self.tabletop.shows_game() || self.shown_game().over() {
            return;
        }
        if self.tabletop.is_in_play() {
            self.note_help(context);
        }
        self.coach.retry_weights(context);
        self.tabletop.say(Message::Hint);
        self.pacing.stop();
    }

    pub(super) fn autoplay(&mut self, context: &mut Context) {
        let Some(advice) = self.coach.advice_for(self.matter()) else { return };
        // Under console rules a board that cannot slide may still take a tile.
        let direction = advice.best.unwrap_or(Direction::Left);
        if !self.tabletop.is_in_play() || !self.pacing.take_autoplay_move(context.now()) {
            return;
        }
        self.change(Change::Play { direction, is_helped: true }, context);
        if let Some(game) = self.games.archive().get(self.games.current().key()) {
            self.notebook.note_autoplay(game, context);
        }
        self.tabletop.say(Message::None);
        context.announce(Text::default());
        if !self.pacing.is_animated() {
            self.tabletop.animate(None);
        }
        if self.games.game().over() {
            self.pacing.stop();
        }
    }

    pub(super) fn toggle_autoplay(&mut self, context: &mut Context) {
        if self.pacing.is_moving() && self.tabletop.is_in_play() {
            return self.pacing.stop();
        }
        self.leave(context);
        if !self.games.game().over() {
            self.pacing.start(context.now());
        }
    }

    pub fn review(&mut self, context: &mut Context) {
        let replay = self.tabletop.replay(self.games.game());
        if replay.count > 0 {
            self.pacing.stop();
            self.coach.retry_weights(context);
            // A phone needs the card's room for the two boards.
            if context.environment().is_phone && self.card() == Some(Card::End) {
                self.tabletop.say(Message::Ended);
            }
            self.begin_review(replay, context);
            context.set_panel(Some(Tab::Advice));
            context.focus(Id::Review);
        }
    }

    fn begin_review(&mut self, replay: Replay, context: &mut Context) {
        let own = self.games.record_of(&replay).and_then(|game| self.notebook.own_game(game));
        self.notebook.ask_again();
        self.reviews.begin(replay, own, context);
    }

    /// Goes to the board before one of the moves that the review lists.
    pub fn show_reviewed(&mut self, index: usize, context: &mut Context) {
        self.watch(self.replayed_game(), index);
        self.reviews.choose(index);
        context.request(Effect::Reveal(Id::Moment.into()));
    }

    pub(super) fn pose_puzzle(&mut self, context: &mut Context) {
        let is_unanswered = self.tabletop.attempt().is_some_and(|attempt| attempt.solution().is_none());
        if let Some(puzzle) = self.notebook.next_puzzle().filter(|_| !is_unanswered).cloned() {
            self.leave(context);
            self.enter(Mode::Solve(Box::new(Attempt::new(puzzle))));
        }
        if self.tabletop.attempt().is_some() {
            context.set_panel(None);
            context.focus(Id::Board);
        }
    }
}
