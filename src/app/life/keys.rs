//! The keyboard on the Life screen, with its own cursor for drawing and selecting.

use super::actions::Action;
use super::protocol::{Aim, Cell, Edit};
use super::screen::LifeScreen;
use crate::app::context::Context;
use crate::app::event::{Effect, Key};
use crate::app::text::{Text, text};
use crate::life::Rect;

impl LifeScreen {
    pub(in crate::app) fn press(&mut self, key: &Key, context: &mut Context) -> bool {
        let (speed, has_selection) = (self.playback.speed, self.selection.is_some());
        let (slower, faster) = (speed.saturating_sub(1).to_string(), (speed + 1).to_string());
        let (action, value) = match (key.command, key.letter(), key.key.as_str()) {
            (true, Some('z'), _) => (if key.shift { Action::Redo } else { Action::Undo }, ""),
            (true, Some('a'), _) => (Action::SelectAll, ""),
            (true, Some('c'), _) if has_selection => (Action::CopySelection, ""),
            (true, Some('x'), _) if has_selection => (Action::Cut, ""),
            (true, ..) => return false,
            (.., "Enter" | " ") if key.on_control => return false,
            (.., "ArrowLeft") => return self.move_cursor((-1, 0), key.shift, context),
            (.., "ArrowRight") => return self.move_cursor((1, 0), key.shift, context),
            (.., "ArrowUp") => return self.move_cursor((0, -1), key.shift, context),
            (.., "ArrowDown") => return self.move_cursor((0, 1), key.shift, context),
            (.., "Enter") if self.floating.is_some() => (Action::Place, ""),
            (.., "Enter") => return self.toggle_at_cursor(context),
            (.., "Escape") if has_selection || self.floating.is_some() || self.cursor.is_some() => (Action::Cancel, ""),
            (.., "Delete" | "Backspace") => (Action::Delete, ""),
            (.., " ") => (Action::Play, ""),
            (.., ".") => (Action::Step, ""),
            (.., ",") => (Action::Back, ""),
            (.., "[") => (Action::Speed, slower.as_str()),
            (.., "]") => (Action::Speed, faster.as_str()),
            (.., "+" | "=") => (Action::Zoom, "in"),
            (.., "-") => (Action::Zoom, "out"),
            (_, Some('f'), _) => (Action::Fit, ""),
            (_, Some('d'), _) => (Action::Tool, "draw"),
            (_, Some('e'), _) => (Action::Tool, "erase"),
            (_, Some('s'), _) => (Action::Tool, "select"),
            (_, Some('p'), _) => (Action::Tool, "pan"),
            (_, Some('m'), _) => (Action::Move, ""),
            (_, Some('r'), _) => (Action::Turn, "rotate"),
            (_, Some('x'), _) => (Action::Turn, "across"),
            (_, Some('y'), _) => (Action::Turn, "down"),
            (_, Some('i'), _) => (Action::Identify, ""),
            _ => return false,
        };
        self.act(action, value, context);
        true
    }

    /// Moves the floating piece if there is one, and else the cursor; with Shift, the cursor drags a selection.
    fn move_cursor(&mut self, (dx, dy): Cell, is_selecting: bool, context: &mut Context) -> bool {
        if self.frame.is_none() {
            return false;
        }
        // Far out, one press moves by about a pixel.
        let stride = (1.0 / self.camera.zoom()).max(1.0) as i128;
        let cell = if let Some(floating) = &mut self.floating {
            let stride = if is_selecting { 8 * stride } else { stride };
            floating.area = floating.area.moved(dx * stride, dy * stride);
            context.announcement = position((floating.area.left, floating.area.top));
            (floating.area.left + floating.area.width() / 2, floating.area.top + floating.area.height() / 2)
        } else {
            let (from, grid) =
                (self.cursor.unwrap_or(self.camera.cell_at(self.viewport.middle(), self.viewport)), self.status.grid);
            let stride = if self.cursor.is_some() { stride } else { 0 };
            let to = (
                (from.0 + dx * stride).clamp(grid.left, grid.right - 1),
                (from.1 + dy * stride).clamp(grid.top, grid.bottom - 1),
            );
            self.cursor = Some(to);
            context.announcement = describe_cell(to, self.is_shown_live(to));
            if is_selecting {
                self.extend_selection(from, to, context);
            }
            to
        };
        if !self.camera.visible(self.viewport).contains(cell.0, cell.1) {
            let (point, middle) = (self.camera.point_of(cell, self.viewport), self.viewport.middle());
            self.camera.pan(middle.x - point.x, middle.y - point.y);
            (self.aim, self.is_framed) = (Aim::Stay, false);
        }
        context.request(Effect::Focus("field"));
        true
    }

    fn extend_selection(&mut self, from: Cell, to: Cell, context: &mut Context) {
        let opposite = |at: i128, first: i128, end: i128| {
            [(first, end - 1), (end - 1, first)].into_iter().find(|pair| pair.0 == at).map(|pair| pair.1)
        };
        let anchor = self
            .selection
            .and_then(|area| opposite(from.0, area.left, area.right).zip(opposite(from.1, area.top, area.bottom)));
        let area = *self.selection.insert(Rect::spanning(anchor.unwrap_or(from), to));
        let (width, height) = (area.width(), area.height());
        context.announcement = text!("Selected {width} by {height}.", "{width}×{height}を選択。");
    }

    fn toggle_at_cursor(&mut self, context: &mut Context) -> bool {
        let Some(cell) = self.cursor else { return self.move_cursor((0, 0), false, context) };
        let live = self.is_shown_live(cell) != Some(true);
        self.edit(Edit::Cells { cells: vec![cell], live, continues: false }, context);
        context.announcement = describe_cell(cell, Some(live));
        true
    }
}

fn describe_cell(cell: Cell, is_live: Option<bool>) -> Text {
    position(cell).then(
        &is_live.map_or(Text::default(), |is_live| if is_live { text!("live", "生") } else { text!("dead", "死") }),
    )
}

fn position((x, y): Cell) -> Text {
    text!("x {x}, y {y}:", "x {x}、y {y}：")
}
