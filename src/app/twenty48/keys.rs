//! Keys on the 2048 screen.

use super::command::{Command, TileChange};
use super::tabletop::Mode;
use crate::app::ui::input::Key;
use crate::twenty48::Direction;

pub fn command(key: &Key, mode: &Mode) -> Option<Command> {
    let is_editing = matches!(mode, Mode::Edit { .. });
    let undo_or_redo = if key.shift { Command::Redo } else { Command::Undo };
    if key.command {
        return if key.letter() == Some('z') { Some(undo_or_redo) } else { None };
    }
    if let Some(direction) = direction(key) {
        return Some(Command::Slide(direction));
    }
    Some(match (key.letter(), key.key.as_str()) {
        (Some('u'), _) => undo_or_redo,
        (Some('h'), _) => Command::Hint,
        (Some('q'), _) => Command::Quit,
        (Some('n'), _) => Command::New,
        (_, "+" | "=") if is_editing => Command::EditTile(TileChange::Raise),
        (_, "-") if is_editing => Command::EditTile(TileChange::Lower),
        (_, "Delete" | "Backspace") if is_editing => Command::EditTile(TileChange::Clear),
        (_, "Escape") if !matches!(mode, Mode::Play) => Command::Leave,
        _ => return None,
    })
}

/// W, A, S and D are a shape under the fingers, so they alone go by their place.
fn direction(key: &Key) -> Option<Direction> {
    Some(match (key.place(), key.key.as_str()) {
        (Some('a'), _) | (_, "ArrowLeft") => Direction::Left,
        (Some('d'), _) | (_, "ArrowRight") => Direction::Right,
        (Some('w'), _) | (_, "ArrowUp") => Direction::Up,
        (Some('s'), _) | (_, "ArrowDown") => Direction::Down,
        _ => return None,
    })
}

/// Whether a key with no command types something, which the console program calls invalid input.
pub fn is_invalid_input(key: &Key) -> bool {
    let has_other_use = key.command || key.key == "?" || (key.key == " " && key.on_control);
    key.key.chars().count() == 1 && !has_other_use
}
