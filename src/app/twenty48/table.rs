//! What is on the table: the routing between the owners that play a game, replay it, edit it and advise on it.

use super::advice::{Answer, Matter};
use super::attempt::Attempt;
use super::cards::Card;
use super::coach::{Coach, Ruling};
use super::command::TableCommand;
use super::context::{AdvisorNews, Context};
use super::current::Change;
use super::games::Games;
use super::ids::Id;
use super::notebook::Notebook;
use super::pacing::Pacing;
use super::record::{MAX_MOVES, Replay, as_played, kind_of};
use super::reviews::Reviews;
use super::tabletop::{Message, Mode, Tabletop};
use super::words;
use crate::app::context::Effect;
use crate::app::requests::Numbered;
use crate::app::stored::settings::Setting;
use crate::app::surround::Tab;
use crate::app::ui::text::{Text, text};
use crate::twenty48::{Board, Direction, Game, Rules};

pub struct Table {
    games: Games,
    tabletop: Tabletop,
    pacing: Pacing,
    coach: Coach,
    reviews: Reviews,
    notebook: Notebook,
    has_changed: bool,
}

/// What the rest of the screen may see.
impl Table {
    pub fn games(&self) -> &Games {
        &self.games
    }

    /// Whoever changes which game is in hand must then call `enter` or `note_swap`.
    pub fn games_mut(&mut self) -> &mut Games {
        &mut self.games
    }

    pub fn tabletop(&self) -> &Tabletop {
        &self.tabletop
    }

    pub fn pacing(&self) -> &Pacing {
        &self.pacing
    }

    pub fn coach(&self) -> &Coach {
        &self.coach
    }

    pub fn reviews(&self) -> &Reviews {
        &self.reviews
    }

    pub fn notebook(&self) -> &Notebook {
        &self.notebook
    }

    pub fn notebook_mut(&mut self) -> &mut Notebook {
        &mut self.notebook
    }

    /// What advice on the board shown would be about.
    pub fn matter(&self) -> Matter {
        let is_for_autoplay = self.tabletop.is_in_play() && self.pacing.is_moving();
        Matter { board: *self.board(), rules: self.shown_rules(), is_for_autoplay }
    }

    /// Whether it has come to show another game, or another move of the one in hand, since this was last asked.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    /// The one in hand, or the one being watched.
    pub fn shown_game(&self) -> &Game {
        self.tabletop.game(self.games.game())
    }

    pub fn board(&self) -> &Board {
        self.tabletop.board(self.games.game())
    }

    /// What a replay, a link or a review of the game shown is of.
    pub fn replayed_game(&self) -> Game {
        if let Mode::Watch(game) = self.tabletop.mode() { Game::clone(game) } else { as_played(self.games.game()) }
    }

    pub fn shown_rules(&self) -> Rules {
        self.tabletop.kind(self.games.game()).1
    }

    pub fn card(&self) -> Option<Card> {
        let is_put_away = matches!(self.tabletop.message(), Message::Farewell | Message::Ended);
        if !self.tabletop.is_in_play() || self.pacing.is_moving() || is_put_away {
            None
        } else if self.games.game().over() {
            Some(Card::End)
        } else {
            self.games.current().story().has_win_card.then_some(Card::Win)
        }
    }
}

/// What the user and time do.
impl Table {
    pub fn new(context: &mut Context) -> Self {
        let games = Games::new(context);
        Self {
            games,
            tabletop: Tabletop::default(),
            pacing: Pacing::default(),
            coach: Coach::default(),
            reviews: Reviews::default(),
            notebook: Notebook::default(),
            has_changed: false,
        }
    }

    pub fn run(&mut self, command: TableCommand, context: &mut Context) {
        match command {
            TableCommand::Slide(direction) => self.slide(direction, context),
            TableCommand::PlayAnyway => {
                if let Message::Warning(direction) = self.tabletop.message() {
                    self.slide(direction, context);
                }
            }
            TableCommand::Undo => self.step_through(Change::Undo, Direction::Left, context),
            TableCommand::Redo => self.step_through(Change::Redo, Direction::Right, context),
            TableCommand::Continue if self.card() == Some(Card::End) => self.tabletop.say(Message::Ended),
            TableCommand::Continue => {
                if self.card() == Some(Card::Win) {
                    self.reconcile(context);
                    self.games.dismiss_win(context);
                }
                self.tabletop.say(Message::None);
            }
            TableCommand::Hint => self.hint(context),
            TableCommand::ToggleReplay => self.toggle_replay(context),
            TableCommand::ToggleAutoplay => self.toggle_autoplay(context),
            TableCommand::SetPace(pace) => self.pacing.set_pace(pace),
            TableCommand::Seek(cursor) => self.watch(self.replayed_game(), cursor),
            TableCommand::EditTile(change) => self.tabletop.edit(|editor| editor.change(change, context)),
            TableCommand::ChooseTile(exponent) => self.tabletop.edit(|editor| editor.choose(exponent, context)),
            TableCommand::Type(digit) => self.tabletop.edit(|editor| editor.type_digit(digit, context)),
            TableCommand::NextCell => self.tabletop.edit(|editor| editor.go_on(context)),
            TableCommand::Review => self.review(context),
            TableCommand::CancelReview => self.reviews.cancel(),
            TableCommand::Puzzle => self.pose_puzzle(context),
            TableCommand::FetchWeights => self.coach.retry_weights(context),
        }
    }

    pub fn tick(&mut self, context: &mut Context) {
        if self.tabletop.is_in_play() {
            return self.autoplay(context);
        }
        let moves = self.pacing.take_replay_moves(context.now());
        if moves > 0 && !self.tabletop.skip_ahead(moves) {
            self.pacing.stop();
        }
    }

    /// After every event.
    pub fn keep_up(&mut self, context: &mut Context) {
        if context.is_shown() {
            self.consult(context);
        }
        if context.panel() == Some(Tab::Advice) || self.tabletop.attempt().is_some() || self.notebook.has_tries() {
            let (shown, kind) = (self.tabletop.replay(self.games.game()), kind_of(self.shown_game().setup()));
            self.notebook.want(kind, shown.fingerprint(), context);
        }
        self.coach.keep_up(context);
        self.games.keep_up(context);
    }

    pub fn say(&mut self, message: Message) {
        self.tabletop.say(message);
    }

    /// The replay starts at this time.
    pub fn start(&mut self, at: f64) {
        self.pacing.start(at);
    }

    pub fn stop(&mut self) {
        self.pacing.stop();
    }

    pub fn forget_advice(&mut self) {
        self.coach.forget_advice();
    }

    /// Back to the game, from a replay or the editor.
    pub fn leave(&mut self, context: &mut Context) {
        if let Some(editor) = self.tabletop.editor() {
            editor.offer_way_back(context);
        }
        self.enter(Mode::Play);
    }

    pub fn delete(&mut self, key: String, context: &mut Context) {
        if let Some(review) = self.games.delete(key, context) {
            self.notebook.discard(review, context);
        }
    }

    pub fn undelete(&mut self, context: &mut Context) {
        self.games.undelete(context);
        for (_, game) in self.games.archive().all() {
            self.notebook.restore(game.review_key(), context);
        }
    }

    pub fn press_cell(&mut self, cell: usize, context: &mut Context) {
        self.tabletop.edit(|editor| editor.press(cell, context));
    }

    /// A direction from the player. It ends autoplay at once.
    fn slide(&mut self, direction: Direction, context: &mut Context) {
        self.pacing.stop();
        if let Some((puzzle, is_solved)) = self.tabletop.answer(direction) {
            self.notebook.note_try(puzzle, is_solved);
        } else if !self.tabletop.is_in_play() {
            self.tabletop.steer(direction, context);
        } else if self.tabletop.message() == Message::Warning(direction) {
            self.change(Change::Play { direction, is_helped: true }, context);
        } else if context.settings().coach() {
            self.tabletop.say(Message::None);
            self.coach.hold(direction);
        } else {
            self.change(Change::Play { direction, is_helped: false }, context);
        }
    }

    fn step_through(&mut self, in_play: Change, in_replay: Direction, context: &mut Context) {
        self.pacing.stop();
        self.coach.drop_held();
        match self.tabletop.mode() {
            Mode::Play => self.change(in_play, context),
            Mode::Watch(_) => self.tabletop.steer(in_replay, context),
            Mode::Edit(_) | Mode::Solve(_) => {}
        }
    }

    /// Changes the game in hand, after catching up with other tabs.
    fn change(&mut self, change: Change, context: &mut Context) {
        if matches!(change, Change::Play { .. }) && self.games.game().cursor() >= MAX_MOVES {
            self.pacing.stop();
            return context.warn(text!(
                "This game has reached the limit of 4,000,000 moves.",
                "このゲームは上限の400万手に達しました。"
            ));
        }
        self.reconcile(context);
        let outcome = self.games.change(change, context);
        if outcome.is_some() || self.tabletop.message() != Message::Ended {
            self.tabletop.say(Message::None);
        }
        let Some(turn) = outcome else { return };
        context.announce(words::announce(self.games.game(), turn.as_ref()));
        self.tabletop.animate(turn);
        self.has_changed = true;
    }

    pub fn reconcile(&mut self, context: &mut Context) {
        if self.games.reconcile(context) {
            self.tabletop.say(Message::None);
            self.tabletop.animate(None);
        }
    }

    fn toggle_replay(&mut self, context: &mut Context) {
        if self.pacing.is_moving() && !self.tabletop.is_in_play() {
            return self.pacing.stop();
        }
        let game = self.replayed_game();
        let cursor = if game.cursor() < game.moves().len() { game.cursor() } else { 0 };
        self.watch(game, cursor);
        self.pacing.start(context.now());
    }

    pub fn enter(&mut self, mode: Mode) {
        self.tabletop = Tabletop::new(mode);
        self.pacing.stop();
        self.coach.drop_held();
        self.has_changed = true;
    }

    pub fn watch(&mut self, mut game: Game, cursor: usize) {
        game.seek(cursor);
        self.enter(Mode::Watch(Box::new(game)));
    }

    /// The game in hand has changed unasked, which leaves a replay or the editor as it is.
    pub fn note_swap(&mut self) {
        if self.tabletop.is_in_play() {
            self.enter(Mode::Play);
        }
    }
}

/// Dealings with the advisor: hints, warnings, autoplay, reviews and puzzles.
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
    fn consult(&mut self, context: &mut Context) {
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

    fn hint(&mut self, context: &mut Context) {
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

    fn autoplay(&mut self, context: &mut Context) {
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

    fn toggle_autoplay(&mut self, context: &mut Context) {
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

    fn pose_puzzle(&mut self, context: &mut Context) {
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
