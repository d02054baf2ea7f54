//! Keys on the 2048 screen.

use super::command::{Command, Notation, TableCommand, TileChange};
use super::tabletop::Mode;
use crate::app::ui::input::Key;
use crate::twenty48::Direction;

pub fn command(key: &Key, mode: &Mode, has_hjkl: bool) -> Option<Command> {
    let is_editing = matches!(mode, Mode::Edit(_));
    let undo_or_redo = Command::Table(if key.shift { TableCommand::Redo } else { TableCommand::Undo });
    if key.command {
        return match key.letter() {
            Some('z') => Some(undo_or_redo),
            Some('c') if is_editing => Some(Command::CopyPosition(Notation::Hex)),
            _ => None,
        };
    }
    if let Some(direction) = direction(key) {
        return Some(Command::Table(TableCommand::Slide(direction)));
    }
    Some(match (key.letter(), key.key.as_str()) {
        (Some('u'), _) => undo_or_redo,
        (Some('h'), _) if has_hjkl => Command::Table(TableCommand::Slide(Direction::Left)),
        (Some('j'), _) if has_hjkl => Command::Table(TableCommand::Slide(Direction::Down)),
        (Some('k'), _) if has_hjkl => Command::Table(TableCommand::Slide(Direction::Up)),
        (Some('l'), _) if has_hjkl => Command::Table(TableCommand::Slide(Direction::Right)),
        (Some('i'), _) if has_hjkl => Command::Table(TableCommand::Hint),
        (Some('h'), _) => Command::Table(TableCommand::Hint),
        (Some('q'), _) => Command::Quit,
        (Some('n'), _) => Command::New,
        (_, "+" | "=") if is_editing => Command::Table(TableCommand::EditTile(TileChange::Raise)),
        (_, "-") if is_editing => Command::Table(TableCommand::EditTile(TileChange::Lower)),
        (_, "Delete" | "Backspace") if is_editing => Command::Table(TableCommand::EditTile(TileChange::Clear)),
        (_, "," | " " | "Enter") if is_editing && !key.on_control => Command::Table(TableCommand::NextCell),
        (_, typed) if is_editing && ("0"..="9").contains(&typed) => {
            Command::Table(TableCommand::Type(typed.chars().next()?))
        }
        (_, " " | "Enter") if matches!(mode, Mode::Solve(_)) && !key.on_control => Command::Table(TableCommand::Puzzle),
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
