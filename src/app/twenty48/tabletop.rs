//! What the board is being used for: play, a replay, the editor or a puzzle; and the line of text under it.

use super::advice::PuzzleId;
use super::attempt::Attempt;
use super::context::Context;
use super::editor::Editor;
use super::record::{GameKind, Replay, kind_of};
use super::words;
use crate::twenty48::{Board, Direction, Game, Rules, Turn};

#[derive(Default)]
pub enum Mode {
    #[default]
    Play,
    /// Looking through a copy of a game, which changes nothing.
    Watch(Box<Game>),
    Edit(Editor),
    Solve(Box<Attempt>),
}

/// What the line under the board says, apart from the game's own state.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Message {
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

impl Message {
    /// Whether it waits for an answer.
    pub fn has_buttons(self) -> bool {
        matches!(self, Self::Farewell | Self::Warning(_))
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

    pub fn editor(&self) -> Option<&Editor> {
        if let Mode::Edit(editor) = &self.mode { Some(editor) } else { None }
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        if let Mode::Solve(attempt) = &self.mode { Some(attempt) } else { None }
    }

    /// As [`Attempt::answer`], if a puzzle is on the table.
    pub fn answer(&mut self, direction: Direction) -> Option<(PuzzleId, bool)> {
        if let Mode::Solve(attempt) = &mut self.mode { attempt.answer(direction) } else { None }
    }

    /// Outside the editor, nothing happens.
    pub fn edit(&mut self, change: impl FnOnce(&mut Editor)) {
        if let Mode::Edit(editor) = &mut self.mode {
            change(editor);
        }
    }

    /// Whether the board shown is that of a game.
    pub fn shows_game(&self) -> bool {
        matches!(self.mode, Mode::Play | Mode::Watch(_))
    }

    /// The number of moves in a replay of the game shown. Those that the player has undone are no part of it.
    pub fn length(&self, in_hand: &Game) -> usize {
        if let Mode::Watch(game) = &self.mode { game.moves().len() } else { in_hand.cursor() }
    }

    /// What a review or a link of the game shown is of.
    pub fn replay(&self, in_hand: &Game) -> Replay {
        Replay::of_first(self.game(in_hand), self.length(in_hand))
    }

    /// The game being watched, or else the one in hand.
    pub fn game<'a>(&'a self, in_hand: &'a Game) -> &'a Game {
        if let Mode::Watch(game) = &self.mode { game } else { in_hand }
    }

    pub fn board<'a>(&'a self, in_hand: &'a Game) -> &'a Board {
        match &self.mode {
            Mode::Edit(editor) => &editor.draft().board,
            Mode::Solve(attempt) => &attempt.puzzle().counsel.matter.board,
            _ => self.game(in_hand).board(),
        }
    }

    pub fn kind(&self, in_hand: &Game) -> GameKind {
        match &self.mode {
            Mode::Edit(editor) => (editor.draft().board.size(), editor.draft().rules),
            Mode::Solve(_) => (self.board(in_hand).size(), Rules::Classic),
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
            Mode::Play | Mode::Solve(_) => {}
            Mode::Watch(game) => {
                if matches!(direction, Direction::Right | Direction::Down) {
                    self.turn = game.redo();
                } else {
                    game.undo();
                    self.turn = None;
                }
                context.announce(words::announce(game, self.turn.as_ref()));
            }
            Mode::Edit(editor) => editor.steer(direction, context),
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
}
