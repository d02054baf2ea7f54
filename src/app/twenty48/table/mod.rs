//! What is on the table: the routing between the owners that play a game, replay it, edit it and advise on it.

mod advising;

use super::advice::Matter;
use super::cards::Card;
use super::coach::Coach;
use super::command::TableCommand;
use super::context::Context;
use super::current::Change;
use super::games::Games;
use super::notebook::Notebook;
use super::pacing::Pacing;
use super::record::{MAX_MOVES, as_played, kind_of};
use super::reviews::Reviews;
use super::tabletop::{Message, Mode, Tabletop};
use super::words;
use crate::app::surround::Tab;
use crate::app::ui::text::text;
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
