//! What the board is being used for: play, a replay or the editor; and the line of text under it.

use super::command::TileChange;
use super::context::Context;
use super::record::{GameKind, kind_of};
use super::words;
use crate::twenty48::{Board, Direction, Game, Rules, Turn};

/// The largest tile that the editor offers: 131072.
const MAX_EDITED_EXPONENT: u8 = 17;

#[derive(Default)]
pub enum Mode {
    #[default]
    Play,
    /// Looking through a copy of a game, which changes nothing.
    Watch(Box<Game>),
    Edit {
        board: Board,
        cell: usize,
        rules: Rules,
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

impl Message {
    /// Whether it waits for an answer.
    pub fn has_buttons(self) -> bool {
        matches!(self, Self::Farewell | Self::Won | Self::Warning(_))
    }

    pub fn shows_advice(self) -> bool {
        matches!(self, Self::Hint | Self::Warning(_))
    }
}

#[derive(Default)]
pub struct Tabletop {
    mode: Mode,
    message: Message,
    /// The move that made the board shown, if it is worth animating.
    turn: Option<Turn>,
}

impl Tabletop {
    pub fn new(mode: Mode) -> Self {
        Self { mode, ..Self::default() }
    }

    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    pub fn is_in_play(&self) -> bool {
        matches!(self.mode, Mode::Play)
    }

    pub fn edited_cell(&self) -> Option<usize> {
        if let Mode::Edit { cell, .. } = self.mode { Some(cell) } else { None }
    }

    /// The game being watched, or else the one in hand.
    pub fn game<'a>(&'a self, in_hand: &'a Game) -> &'a Game {
        if let Mode::Watch(game) = &self.mode { game } else { in_hand }
    }

    pub fn board<'a>(&'a self, in_hand: &'a Game) -> &'a Board {
        if let Mode::Edit { board, .. } = &self.mode { board } else { self.game(in_hand).board() }
    }

    pub fn kind(&self, in_hand: &Game) -> GameKind {
        match &self.mode {
            Mode::Edit { board, rules, .. } => (board.size(), *rules),
            _ => kind_of(self.game(in_hand).setup()),
        }
    }

    pub fn message(&self) -> Message {
        self.message
    }

    pub fn say(&mut self, message: Message) {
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
            Mode::Play => {}
            Mode::Watch(game) => {
                if matches!(direction, Direction::Right | Direction::Down) {
                    self.turn = game.redo();
                } else {
                    game.undo();
                    self.turn = None;
                }
                context.announce(words::announce(game, self.turn.as_ref()));
            }
            Mode::Edit { board, cell, .. } => {
                *cell = neighbour(*cell, direction, board.size());
                context.announce(words::cell(board, *cell));
            }
        }
    }

    /// Goes some moves on in the replay. Returns whether it has more.
    pub fn skip_ahead(&mut self, moves: usize) -> bool {
        let Mode::Watch(game) = &mut self.mode else { return false };
        game.seek(game.cursor() + moves - 1);
        let last = game.redo();
        self.turn = if moves == 1 { last } else { None };
        game.cursor() < game.moves().len()
    }

    /// A press moves the editor's cursor, and raises a tile that is empty or was already under it.
    pub fn press_cell(&mut self, pressed: usize, context: &mut Context) {
        let Mode::Edit { board, cell, .. } = &mut self.mode else { return };
        let pressed = pressed.min(board.exponents().len() - 1);
        let raises = *cell == pressed || board.value(pressed) == 0;
        *cell = pressed;
        if raises {
            self.change_tile(TileChange::Raise, context);
        } else {
            context.announce(words::cell(board, pressed));
        }
    }

    pub fn change_tile(&mut self, change: TileChange, context: &mut Context) {
        let Mode::Edit { board, cell, .. } = &mut self.mode else { return };
        let exponent = board.exponents()[*cell];
        let exponent = match change {
            TileChange::Raise if exponent < MAX_EDITED_EXPONENT => exponent + 1,
            TileChange::Raise => exponent,
            TileChange::Lower => exponent.saturating_sub(1),
            TileChange::Clear => 0,
        };
        *board = board.with_exponent(*cell, exponent);
        context.announce(words::cell(board, *cell));
    }
}

/// The next cell in a direction, or at an edge the same one.
fn neighbour(cell: usize, direction: Direction, size: usize) -> usize {
    match direction {
        Direction::Left if !cell.is_multiple_of(size) => cell - 1,
        Direction::Right if cell % size < size - 1 => cell + 1,
        Direction::Up if cell >= size => cell - size,
        Direction::Down if cell + size < size * size => cell + size,
        _ => cell,
    }
}
