//! Keys on the Life screen.

use super::command::{Command, FieldCommand, Nudge, Tool, ZoomStep};
use super::cursor::Cursor;
use super::editor::Editor;
use super::protocol::Phase;
use crate::app::ui::input::Key;
use crate::life::Symmetry;

pub fn command(key: &Key, editor: &Editor, cursor: &Cursor) -> Option<Command> {
    let has_selection = editor.subject().is_some();
    let has_piece = editor.piece().is_some();
    let is_asking = editor.tool() == Tool::Ask;
    if key.command {
        return Some(match key.letter()? {
            'z' if key.shift => Command::Field(FieldCommand::Redo),
            'z' => Command::Field(FieldCommand::Undo),
            'a' => Command::Field(FieldCommand::SelectAll),
            'c' if has_selection => Command::CopySelection,
            'x' if has_selection => Command::Cut,
            _ => return None,
        });
    }
    let nudge = |by| FieldCommand::Nudge(Nudge { by, with_shift: key.shift });
    Some(Command::Field(match (key.letter(), key.key.as_str()) {
        (_, "Enter" | " ") if key.on_control => return None,
        (_, "ArrowLeft") => nudge((-1, 0)),
        (_, "ArrowRight") => nudge((1, 0)),
        (_, "ArrowUp") => nudge((0, -1)),
        (_, "ArrowDown") => nudge((0, 1)),
        (_, "Enter") if has_piece => FieldCommand::Place,
        (_, "Enter") if cursor.keyboard().is_some() && !is_asking => FieldCommand::ToggleCell,
        (_, "Enter") => FieldCommand::Nudge(Nudge { by: (0, 0), with_shift: false }),
        (_, "Escape") if has_selection || has_piece || cursor.keyboard().is_some() => FieldCommand::Cancel,
        (_, "Escape") if is_asking => FieldCommand::SetTool(Tool::Ask),
        (_, "Delete" | "Backspace") => FieldCommand::Delete,
        (_, " ") => FieldCommand::TogglePlay,
        (_, ".") => FieldCommand::Step,
        (_, ",") => FieldCommand::Back,
        (_, ">") => FieldCommand::Rephase(Phase::Later),
        (_, "<") => FieldCommand::Rephase(Phase::Earlier),
        (_, "[") => FieldCommand::Slower,
        (_, "]") => FieldCommand::Faster,
        (_, "+" | "=") => FieldCommand::Zoom(ZoomStep::In),
        (_, "-") => FieldCommand::Zoom(ZoomStep::Out),
        (Some('f'), _) => FieldCommand::Fit,
        (Some('d'), _) => FieldCommand::SetTool(Tool::Draw),
        (Some('e'), _) => FieldCommand::SetTool(Tool::Erase),
        (Some('s'), _) => FieldCommand::SetTool(Tool::Select),
        (Some('p'), _) => FieldCommand::SetTool(Tool::Pan),
        (Some('w'), _) => FieldCommand::SetTool(Tool::Ask),
        (Some('m'), _) => FieldCommand::Lift,
        (Some('a'), _) => FieldCommand::PlaceAgain,
        (Some('b'), _) if has_selection || has_piece => FieldCommand::ToggleBuilding,
        (Some('r'), _) => FieldCommand::Turn(Symmetry::Rotate),
        (Some('x'), _) => FieldCommand::Turn(Symmetry::FlipAcross),
        (Some('y'), _) => FieldCommand::Turn(Symmetry::FlipDown),
        (Some('i'), _) => return Some(Command::Identify),
        _ => return None,
    }))
}
