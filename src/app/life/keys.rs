//! Keys on the Life screen.

use super::command::{Command, Nudge, Tool, ZoomStep};
use super::cursor::Cursor;
use super::editor::Editor;
use crate::app::ui::input::Key;
use crate::life::Symmetry;

pub fn command(key: &Key, editor: &Editor, cursor: &Cursor) -> Option<Command> {
    let has_selection = editor.subject().is_some();
    let has_piece = editor.piece().is_some();
    if key.command {
        return Some(match key.letter()? {
            'z' if key.shift => Command::Redo,
            'z' => Command::Undo,
            'a' => Command::SelectAll,
            'c' if has_selection => Command::CopySelection,
            'x' if has_selection => Command::Cut,
            _ => return None,
        });
    }
    let nudge = |by| Command::Nudge(Nudge { by, with_shift: key.shift });
    Some(match (key.letter(), key.key.as_str()) {
        (_, "Enter" | " ") if key.on_control => return None,
        (_, "ArrowLeft") => nudge((-1, 0)),
        (_, "ArrowRight") => nudge((1, 0)),
        (_, "ArrowUp") => nudge((0, -1)),
        (_, "ArrowDown") => nudge((0, 1)),
        (_, "Enter") if has_piece => Command::Place,
        (_, "Enter") if cursor.keyboard().is_some() => Command::ToggleCell,
        (_, "Enter") => Command::Nudge(Nudge { by: (0, 0), with_shift: false }),
        (_, "Escape") if has_selection || has_piece || cursor.keyboard().is_some() => Command::Cancel,
        (_, "Delete" | "Backspace") => Command::Delete,
        (_, " ") => Command::TogglePlay,
        (_, ".") => Command::Step,
        (_, ",") => Command::Back,
        (_, "[") => Command::Slower,
        (_, "]") => Command::Faster,
        (_, "+" | "=") => Command::Zoom(ZoomStep::In),
        (_, "-") => Command::Zoom(ZoomStep::Out),
        (Some('f'), _) => Command::Fit,
        (Some('d'), _) => Command::SetTool(Tool::Draw),
        (Some('e'), _) => Command::SetTool(Tool::Erase),
        (Some('s'), _) => Command::SetTool(Tool::Select),
        (Some('p'), _) => Command::SetTool(Tool::Pan),
        (Some('m'), _) => Command::Lift,
        (Some('r'), _) => Command::Turn(Symmetry::Rotate),
        (Some('x'), _) => Command::Turn(Symmetry::FlipAcross),
        (Some('y'), _) => Command::Turn(Symmetry::FlipDown),
        (Some('i'), _) => Command::Identify,
        _ => return None,
    })
}
