//! Keys and swipes on the 2048 screen.

use super::actions::Action;
use super::screen::{GameScreen, Message, Mode};
use crate::app::context::Context;
use crate::app::event::{Key, Phase, Point, Pointer};
use crate::twenty48::Direction;

/// A shorter movement, in CSS pixels, is a tap.
const SWIPE_DISTANCE: f64 = 24.0;

/// A finger or button that is down.
pub struct Swipe {
    id: i32,
    from: Point,
}

impl GameScreen {
    pub(in crate::app) fn press(&mut self, key: &Key, context: &mut Context) -> bool {
        let is_editing = matches!(self.mode, Mode::Edit { .. });
        let undo_or_redo = if key.shift { Action::Redo } else { Action::Undo };
        let (action, value) = match (key.command, key.place(), key.key.as_str()) {
            (true, ..) if key.letter() == Some('z') => (undo_or_redo, ""),
            (true, ..) => return false,
            (_, Some('a'), _) | (.., "ArrowLeft") => (Action::Slide, "left"),
            (_, Some('d'), _) | (.., "ArrowRight") => (Action::Slide, "right"),
            (_, Some('w'), _) | (.., "ArrowUp") => (Action::Slide, "up"),
            (_, Some('s'), _) | (.., "ArrowDown") => (Action::Slide, "down"),
            (_, Some('u'), _) => (undo_or_redo, ""),
            (_, Some('h'), _) => (Action::Hint, ""),
            (_, Some('q'), _) => (Action::Quit, ""),
            // Held down, it would bury the game that the user may want back.
            (_, Some('n'), _) if key.repeat => return true,
            (_, Some('n'), _) => (Action::New, ""),
            (.., "+" | "=") if is_editing => (Action::EditTile, "up"),
            (.., "-") if is_editing => (Action::EditTile, "down"),
            (.., "Delete" | "Backspace") if is_editing => (Action::EditTile, "clear"),
            (.., "Escape") if !self.is_playing() => (Action::Leave, ""),
            (.., typed) => {
                let is_unknown = typed.chars().count() == 1 && typed != "?" && !(typed == " " && key.on_control);
                if is_unknown && self.is_playing() {
                    self.message = Message::InvalidInput;
                }
                return false;
            }
        };
        self.act(action, value, context);
        true
    }

    /// A swipe counts when it ends, so that one that the system cancels makes no move.
    pub(in crate::app) fn point(&mut self, pointer: Pointer, context: &mut Context) {
        match pointer.phase {
            // A second finger makes it a pinch, and no swipe.
            Phase::Down if self.swipe.take().is_some_and(|swipe| swipe.id != pointer.id) || pointer.is_secondary => {}
            Phase::Down => self.swipe = Some(Swipe { id: pointer.id, from: pointer.at }),
            Phase::Move => {}
            Phase::Cancel => self.swipe = None,
            Phase::Up => {
                let Some(Swipe { from, .. }) = self.swipe.take_if(|swipe| swipe.id == pointer.id) else { return };
                let (dx, dy) = (pointer.at.x - from.x, pointer.at.y - from.y);
                let (distance, ways) = if dx.abs() > dy.abs() {
                    (dx, [Direction::Left, Direction::Right])
                } else {
                    (dy, [Direction::Up, Direction::Down])
                };
                if distance.abs() >= SWIPE_DISTANCE {
                    self.slide(ways[usize::from(distance > 0.0)], context);
                }
            }
        }
    }
}
