//! What the board is being used for: play, a replay, the editor or a puzzle; and the line of text under it.

use crate::app::twenty48::context::Context;
use crate::app::twenty48::editor::state::PositionEditor;
use crate::app::twenty48::review::puzzle::{PuzzleAttempt, PuzzleId};
use crate::app::twenty48::storage::format::{GameKind, Replay, kind_of};
use crate::app::twenty48::words;
use crate::twenty48::{Board, Direction, Game, Rules, Turn};

#[derive(Default)]
pub enum BoardMode {
    #[default]
    Play,
    /// Looking through a copy of a game, which changes nothing.
    Watch(Box<Game>),
    Edit(PositionEditor),
    Solve(Box<PuzzleAttempt>),
}

/// What the line under the board says, apart from the game's own state.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum BoardMessage {
    #[default]
    None,
    InvalidInput,
    Farewell,
    /// The end card has been closed.
    Ended,
    /// The hint is wanted, or shown.
    Hint,
    /// The coach has stopped this move once.
    Warning(Direction),
}

impl BoardMessage {
    /// Whether it waits for an answer.
    pub fn has_buttons(self) -> bool {
        matches!(self, Self::Farewell | Self::Warning(_))
    }

    pub fn shows_advice(self) -> bool {
        matches!(self, Self::Hint | Self::Warning(_))
    }
}

#[derive(Default)]
pub struct ShownBoard {
    mode: BoardMode,
    message: BoardMessage,
    /// The move that made the board shown, if it is worth animating.
    turn: Option<Turn>,
}

impl ShownBoard {
    pub fn new(mode: BoardMode) -> Self {
        Self { mode, ..Self::default() }
    }

    pub fn mode(&self) -> &BoardMode {
        &self.mode
    }

    pub fn is_in_play(&self) -> bool {
        matches!(self.mode, BoardMode::Play)
    }

    pub fn editor(&self) -> Option<&PositionEditor> {
        if let BoardMode::Edit(editor) = &self.mode { Some(editor) } else { None }
    }

    pub fn attempt(&self) -> Option<&PuzzleAttempt> {
        if let BoardMode::Solve(attempt) = &self.mode { Some(attempt) } else { None }
    }

    /// As [`PuzzleAttempt::answer`], if a puzzle is on the table.
    pub fn answer(&mut self, direction: Direction) -> Option<(PuzzleId, bool)> {
        if let BoardMode::Solve(attempt) = &mut self.mode { attempt.answer(direction) } else { None }
    }

    /// Outside the editor, nothing happens.
    pub fn edit(&mut self, change: impl FnOnce(&mut PositionEditor)) {
        if let BoardMode::Edit(editor) = &mut self.mode {
            change(editor);
        }
    }

    /// Whether the board shown is that of a game.
    pub fn shows_game(&self) -> bool {
        matches!(self.mode, BoardMode::Play | BoardMode::Watch(_))
    }

    /// The number of moves in a replay of the game shown. Those that the player has undone are no part of it.
    pub fn length(&self, in_hand: &Game) -> usize {
        if let BoardMode::Watch(game) = &self.mode { game.moves().len() } else { in_hand.cursor() }
    }

    /// What a review or a link of the game shown is of.
    pub fn replay(&self, in_hand: &Game) -> Replay {
        Replay::of_first(self.game(in_hand), self.length(in_hand))
    }

    /// The game being watched, or else the one in hand.
    pub fn game<'a>(&'a self, in_hand: &'a Game) -> &'a Game {
        if let BoardMode::Watch(game) = &self.mode { game } else { in_hand }
    }

    pub fn board<'a>(&'a self, in_hand: &'a Game) -> &'a Board {
        match &self.mode {
            BoardMode::Edit(editor) => &editor.draft().board,
            BoardMode::Solve(attempt) => &attempt.puzzle().hint.query.board,
            _ => self.game(in_hand).board(),
        }
    }

    pub fn kind(&self, in_hand: &Game) -> GameKind {
        match &self.mode {
            BoardMode::Edit(editor) => (editor.draft().board.size(), editor.draft().rules),
            BoardMode::Solve(_) => (self.board(in_hand).size(), Rules::Classic),
            _ => kind_of(self.game(in_hand).setup()),
        }
    }

    pub fn message(&self) -> BoardMessage {
        self.message
    }

    pub fn say(&mut self, message: BoardMessage) {
        self.message = message;
    }

    pub fn turn(&self) -> Option<&Turn> {
        self.turn.as_ref()
    }

    /// The game in hand has changed, by this move or with no animation.
    pub fn animate(&mut self, turn: Option<Turn>) {
        self.turn = turn;
    }

    /// Outside play, a direction steps through the replay or moves the editor's cursor.
    pub fn steer(&mut self, direction: Direction, context: &mut Context) {
        match &mut self.mode {
            BoardMode::Play | BoardMode::Solve(_) => {}
            BoardMode::Watch(game) => {
                if matches!(direction, Direction::Right | Direction::Down) {
                    self.turn = game.redo();
                } else {
                    game.undo();
                    self.turn = None;
                }
                context.announce(words::announce(game, self.turn.as_ref()));
            }
            BoardMode::Edit(editor) => editor.steer(direction, context),
        }
    }

    /// Goes some moves on in the replay. Returns whether it has more.
    pub fn skip_ahead(&mut self, moves: usize) -> bool {
        let BoardMode::Watch(game) = &mut self.mode else { return false };
        game.seek(game.cursor() + moves - 1);
        let last = game.redo();
        self.turn = if moves == 1 { last } else { None };
        game.cursor() < game.moves().len()
    }
}
