//! The 2048 screen's state, and how a move goes through it.

use super::advice::Answer;
use super::archive::{self, Archive, Current};
use super::coach::Coach;
use super::input::Swipe;
use super::record::{KEY_START, MAX_MOVES, Record};
use super::words;
use crate::app::context::Context;
use crate::app::text::text;
use crate::twenty48::advisor::{Effort, Grade};
use crate::twenty48::{Board, Direction, Game, Turn};

/// Moves a second for replay and autoplay; the last is as fast as possible.
pub const PACES: [u32; 7] = [1, 2, 4, 8, 20, 60, 2000];

/// What the board is being used for.
pub enum Mode {
    Play,
    /// Looking through a copy of a game, which changes nothing.
    Watch(Box<Game>),
    Edit {
        board: Board,
        cell: usize,
    },
}

/// What the line under the board says, apart from the game's own state.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Message {
    #[default]
    None,
    InvalidInput,
    Farewell,
    Won,
    /// The hint is wanted, or shown.
    Hint,
    /// The coach has stopped this move once.
    Warning(Direction),
}

/// The 2048 screen.
pub struct GameScreen {
    pub(in crate::app) archive: Archive,
    pub(in crate::app) coach: Coach,
    pub(super) current: Current,
    pub(super) mode: Mode,
    pub(super) message: Message,
    /// The move that made the board shown, if it is worth animating.
    pub(super) turn: Option<Turn>,
    /// When the next move of a replay or of autoplay is due.
    pub(super) next_move: Option<f64>,
    pub(super) pace: usize,
    /// Moves that wait for the coach's word on the board.
    pub(super) held: Vec<Direction>,
    pub(super) swipe: Option<Swipe>,
    pub(super) link: String,
    /// Whether the address names a replay or a look, which a reload would bring back.
    pub(super) has_linked_view: bool,
    pub(super) listed_games: usize,
}

impl GameScreen {
    pub(in crate::app) fn new(context: &mut Context) -> Self {
        context.storage.recover(|key, stored| {
            key.starts_with(KEY_START) && Record::decode(stored).is_ok_and(|record| record.game().is_ok())
        });
        let mut archive = Archive::read(context);
        let mut current = archive.resume(context);
        archive.take_up(&mut current, context);
        Self {
            archive,
            coach: Coach::default(),
            current,
            mode: Mode::Play,
            message: Message::None,
            turn: None,
            next_move: None,
            pace: 2,
            held: Vec::new(),
            swipe: None,
            link: String::new(),
            has_linked_view: false,
            listed_games: 20,
        }
    }

    /// The game that is shown: the one in hand, or the one being watched.
    pub fn shown_game(&self) -> &Game {
        if let Mode::Watch(game) = &self.mode { game } else { &self.current.game }
    }

    /// The board that is shown.
    pub fn board(&self) -> &Board {
        if let Mode::Edit { board, .. } = &self.mode { board } else { self.shown_game().board() }
    }

    /// The move that made the board, once, for animating.
    pub fn take_turn(&mut self) -> Option<Turn> {
        self.turn.take()
    }

    /// The cell that the position editor has chosen.
    pub fn edited_cell(&self) -> Option<usize> {
        if let Mode::Edit { cell, .. } = self.mode { Some(cell) } else { None }
    }

    pub(super) fn is_playing(&self) -> bool {
        matches!(self.mode, Mode::Play)
    }

    pub(in crate::app) fn wants_frame(&self) -> bool {
        self.next_move.is_some()
    }

    /// Stops replay and autoplay.
    pub(in crate::app) fn stop_moving(&mut self) {
        self.next_move = None;
    }

    pub(super) fn enter(&mut self, mode: Mode) {
        (self.mode, self.message, self.turn, self.next_move) = (mode, Message::None, None, None);
        self.held.clear();
        self.link.clear();
    }

    pub(super) fn take_up(&mut self, current: Current, context: &mut Context) {
        self.current = current;
        self.archive.take_up(&mut self.current, context);
        self.enter(Mode::Play);
    }

    pub(in crate::app) fn follow_settings(&mut self, context: &mut Context) {
        if archive::chosen_kind(context) != archive::kind_of(self.current.game.setup()) {
            let current = self.archive.resume(context);
            self.switch_to(current, context);
        }
        self.coach.forget();
        self.drop_linked_view(context);
    }

    pub(in crate::app) fn follow_other_tabs(&mut self, context: &mut Context) {
        self.reconcile(context);
        self.archive = Archive::read(context);
    }

    /// On a device with no game under way, an imported game in progress is the one that the user came for.
    pub(in crate::app) fn resume_after_import(&mut self, context: &mut Context) {
        let (size, rules) = archive::chosen_kind(context);
        let unfinished =
            self.archive.of_kind(size, rules).rfind(|(_, game)| game.summary.cursor > 0 && !game.summary.is_over);
        let key = unfinished.map(|(key, _)| key.clone()).filter(|_| self.current.game.moves().is_empty());
        if let Some(current) = key.and_then(|key| self.archive.load(&key, context)) {
            self.take_up(current, context);
        }
    }

    fn reconcile(&mut self, context: &mut Context) {
        if self.archive.reconcile(&mut self.current, context) {
            (self.message, self.turn) = (Message::None, None);
        }
    }

    /// Changes the game in hand, after catching up with other tabs, and saves it if `change` says that it did.
    pub(super) fn change(
        &mut self,
        is_help: bool,
        context: &mut Context,
        change: impl FnOnce(&mut Game) -> Option<Option<Turn>>,
    ) {
        self.reconcile(context);
        self.message = Message::None;
        let Some(turn) = change(&mut self.current.game) else { return };
        let Current { game, summary, .. } = &mut self.current;
        summary.is_assisted |= is_help;
        if game.won() && !std::mem::replace(&mut summary.has_won, true) {
            self.message = Message::Won;
        }
        context.announcement = words::announce(game, turn.as_ref());
        self.turn = turn;
        self.link.clear();
        self.archive.save(&mut self.current, context);
    }

    /// Marks the game as helped, without a move.
    pub(super) fn note_help(&mut self, context: &mut Context) {
        self.reconcile(context);
        if !std::mem::replace(&mut self.current.summary.is_assisted, true) {
            self.archive.save(&mut self.current, context);
        }
    }

    /// A move by the player. It ends autoplay at once.
    pub(super) fn slide(&mut self, direction: Direction, context: &mut Context) {
        self.next_move = None;
        match &mut self.mode {
            Mode::Play if self.message == Message::Warning(direction) => self.play(direction, true, context),
            Mode::Play if context.settings.is_on("coach") => {
                self.message = Message::None;
                self.held.push(direction);
            }
            Mode::Play => self.play(direction, false, context),
            Mode::Watch(game) if matches!(direction, Direction::Right | Direction::Down) => {
                self.turn = game.redo();
                context.announcement = words::announce(game, self.turn.as_ref());
            }
            Mode::Watch(game) => {
                game.undo();
                context.announcement = words::announce(game, None);
            }
            Mode::Edit { board, cell } => {
                let (size, last) = (board.size(), board.size() - 1);
                let (column, row) = (*cell % size, *cell / size);
                let (column, row) = [
                    (column.saturating_sub(1), row),
                    (last.min(column + 1), row),
                    (column, row.saturating_sub(1)),
                    (column, last.min(row + 1)),
                ][direction as usize];
                *cell = row * size + column;
                context.announcement = words::cell(board, *cell);
            }
        }
    }

    fn play(&mut self, direction: Direction, is_help: bool, context: &mut Context) {
        if self.current.game.cursor() >= MAX_MOVES {
            self.next_move = None;
            return context.warn(text!(
                "This game has reached the limit of 4,000,000 moves.",
                "このゲームは上限の400万手に達しました。"
            ));
        }
        self.change(is_help, context, |game| game.play(direction).map(Some));
    }

    pub(in crate::app) fn receive(&mut self, answer: Answer, context: &mut Context) {
        self.coach.receive(answer, context);
        if self.pace == PACES.len() - 1 {
            self.autoplay(context);
        }
    }

    pub(in crate::app) fn tick(&mut self, context: &mut Context) {
        let (Mode::Watch(game), Some(due)) = (&mut self.mode, self.next_move) else { return self.autoplay(context) };
        let (now, interval) = (context.clock.now, 1000.0 / f64::from(PACES[self.pace]));
        if now >= due {
            // After a long gap, as in a hidden tab, it goes on from where it was.
            let moves = 1 + ((now - due).min(100.0) / interval) as usize;
            game.seek(game.cursor() + moves - 1);
            self.turn = game.redo().filter(|_| moves == 1);
            self.next_move =
                (game.cursor() < game.moves().len()).then_some(due.max(now - 100.0) + moves as f64 * interval);
        }
    }

    fn autoplay(&mut self, context: &mut Context) {
        let is_flat_out = self.pace == PACES.len() - 1;
        let is_due = self.is_playing() && self.next_move.is_some_and(|due| is_flat_out || context.clock.now >= due);
        let Some(advice) = self.coach.advice_for(self.board()).filter(|_| is_due) else { return };
        // Under console rules a board that cannot slide may still take a tile.
        let direction = advice.best().unwrap_or(Direction::Left);
        self.next_move = Some(context.clock.now + 1000.0 / f64::from(PACES[self.pace]) - 8.0);
        self.play(direction, true, context);
        context.announcement = Default::default();
        self.turn.take_if(|_| PACES[self.pace] > 8);
        self.next_move.take_if(|_| self.current.game.over());
        self.message = Message::None;
    }

    /// After every event: lets held moves through or stops them, and asks for the advice that is wanted.
    pub(in crate::app) fn keep_up(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.coach.has_failed) {
            (self.next_move, self.message) = (None, Message::None);
            context.choose("coach", "off");
        }
        let is_coached = context.settings.is_on("coach") && self.is_playing();
        while let Some(&direction) = self.held.first() {
            match self.coach.advice_for(self.board()).map(|advice| advice.grade(direction)) {
                None if is_coached => break,
                Some(Grade::Mistake | Grade::Blunder) if is_coached => {
                    self.held.clear();
                    self.note_help(context);
                    self.message = Message::Warning(direction);
                }
                _ => {
                    self.held.remove(0);
                    self.play(direction, is_coached, context);
                }
            }
        }
        let is_autoplaying = self.is_playing() && self.next_move.is_some();
        if is_autoplaying || is_coached || matches!(self.message, Message::Hint | Message::Warning(_)) {
            let (board, effort) =
                (*self.board(), Effort::from_name(context.settings.get("effort")).unwrap_or(Effort::Normal));
            self.coach.ask(&board, effort, context);
        }
    }
}
