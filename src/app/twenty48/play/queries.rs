//! What the board shows now, for the features and for the painter.

use super::cards::ResultCard;
use super::shown_board::BoardMessage;
use crate::app::twenty48::editor::state::PositionEditor;
use crate::app::twenty48::screen::GameScreen;
use crate::twenty48::{Board, Game, Rules, Turn};

impl GameScreen {
    /// The game being watched, or else the current one.
    pub fn shown_game(&self) -> &Game {
        self.shown.game(self.games.game())
    }

    pub fn board(&self) -> &Board {
        self.shown.board(self.games.game())
    }

    /// The move that made that board, if it is worth animating.
    pub fn turn(&self) -> Option<&Turn> {
        self.shown.turn()
    }

    /// The cell that the position editor has chosen.
    pub fn edited_cell(&self) -> Option<usize> {
        self.shown.editor().map(PositionEditor::cell)
    }

    pub(crate) fn shown_rules(&self) -> Rules {
        self.shown.kind(self.games.game()).1
    }

    pub(crate) fn card(&self) -> Option<ResultCard> {
        let is_put_away = matches!(self.shown.message(), BoardMessage::Farewell | BoardMessage::Ended);
        if !self.shown.is_in_play() || self.pacing.is_moving() || is_put_away {
            None
        } else if self.games.game().over() {
            Some(ResultCard::End)
        } else {
            self.games.current().details().has_win_card.then_some(ResultCard::Win)
        }
    }

    pub(crate) fn is_replaying(&self) -> bool {
        self.pacing.is_moving() && !self.shown.is_in_play()
    }

    pub(crate) fn is_autoplaying(&self) -> bool {
        self.pacing.is_moving() && self.shown.is_in_play()
    }
}
