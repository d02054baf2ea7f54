//! The cell that the user is at: the keyboard's cursor, or else the one under the pointer.

use super::ids::Id;
use crate::app::life::canvas::Cell;
use crate::app::life::field::Player;
use crate::app::life::worker::{Edit, Stroke};
use crate::app::life::{Context, LifeScreen};
use crate::app::ui::{Text, text};
use crate::life::Rect;

/// With Shift, a floating piece moves this many times as far.
const LONG_NUDGE: i128 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nudge {
    pub by: Cell,
    pub with_shift: bool,
}

#[derive(Default)]
pub struct Cursor {
    pub keyboard: Option<Cell>,
    pub pointer: Option<Cell>,
}

impl Cursor {
    pub fn cell(&self) -> Option<Cell> {
        self.keyboard.or(self.pointer)
    }
}

impl LifeScreen {
    /// Moves the floating piece if there is one, and else the cursor, which with Shift drags a selection.
    pub(super) fn nudge(&mut self, Nudge { by: (dx, dy), with_shift }: Nudge, context: &mut Context) {
        let grid = self.grid();
        let Player { frames, viewpoint, .. } = &mut self.player;
        let Some(frame) = frames.shown() else { return };
        viewpoint.is_follow_paused = true;
        context.focus(Id::Field);
        // Far out, one press moves by about a pixel.
        let stride = (1.0 / viewpoint.camera().zoom()).max(1.0) as i128;
        let piece_stride = if with_shift { LONG_NUDGE * stride } else { stride };
        if let Some(area) = self.editor.nudge_piece((dx * piece_stride, dy * piece_stride)) {
            context.announce(position((area.left, area.top)));
            return viewpoint.bring_into_view((area.left + area.width() / 2, area.top + area.height() / 2));
        }
        // The first press only shows the cursor.
        let stride = if self.cursor.keyboard.is_some() { stride } else { 0 };
        let from = self.cursor.keyboard.unwrap_or(viewpoint.middle_cell());
        let x = (from.0 + dx * stride).clamp(grid.left, grid.right - 1);
        let y = (from.1 + dy * stride).clamp(grid.top, grid.bottom - 1);
        self.cursor.keyboard = Some((x, y));
        viewpoint.bring_into_view((x, y));
        if with_shift {
            let area = Rect::spanning(anchor(self.editor.selection(), from), (x, y));
            self.editor.select(Some(area));
            let (width, height) = (area.width(), area.height());
            context.announce(text!("Selected {width} by {height}.", "{width}×{height}を選択。"));
        } else {
            context.announce(describe((x, y), frame.is_live((x, y))));
        }
    }

    pub(super) fn toggle_cell(&mut self, context: &mut Context) {
        let (Some(cell), Some(frame)) = (self.cursor.keyboard, self.player.frames.shown()) else { return };
        let state = if frame.has_state(cell, self.editor.pen) { 0 } else { self.editor.pen };
        self.edit(Edit::Stroke(Stroke { cells: vec![cell], state }), context);
        context.announce(describe(cell, Some(state > 0)));
    }
}

/// Returns the selection's corner opposite to the cursor, or the cursor itself if that is at no corner.
fn anchor(selection: Option<Rect>, cursor: Cell) -> Cell {
    let opposite = |at: i128, first: i128, last: i128| match at {
        _ if at == first => Some(last),
        _ if at == last => Some(first),
        _ => None,
    };
    let corner = selection.and_then(|area| {
        opposite(cursor.0, area.left, area.right - 1).zip(opposite(cursor.1, area.top, area.bottom - 1))
    });
    corner.unwrap_or(cursor)
}

/// Describes a cell for a screen reader.
fn describe(cell: Cell, is_live: Option<bool>) -> Text {
    match is_live {
        Some(true) => position(cell).then(&text!("live", "生")),
        Some(false) => position(cell).then(&text!("dead", "死")),
        None => position(cell),
    }
}

fn position((x, y): Cell) -> Text {
    text!("x {x}, y {y}:", "x {x}、y {y}：")
}
