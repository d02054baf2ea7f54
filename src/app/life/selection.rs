//! What can be done with a selection, and with a piece that is waiting to be placed.

use super::actions::Action;
use super::pointing::Tool;
use super::protocol::{Edit, Purpose, Request};
use super::screen::{Floating, LifeScreen};
use crate::app::context::Context;
use crate::app::event::Effect;
use crate::app::text::text;
use crate::life::{Format, Rect, Symmetry};

impl LifeScreen {
    pub(super) fn act_on_selection(&mut self, action: Action, context: &mut Context) {
        let Some(area) = self.selection else { return };
        if action == Action::Move {
            self.pause(context);
            self.send(Request::Lift(area), context);
            (self.floating, self.selection, self.form.is_pasted) =
                (Some(Floating { area, from: Some(area) }), None, false);
            context.request(Effect::Focus("field"));
        }
        if matches!(action, Action::Cut | Action::CopySelection) {
            self.send(Request::Export(Some(area), Purpose::Copy(Format::Rle)), context);
        }
        if matches!(action, Action::Cut | Action::Delete) {
            self.edit(Edit::Erase(area), context);
        }
    }

    pub(super) fn turn(&mut self, how: &str, context: &mut Context) {
        let symmetry = match how {
            "across" => Symmetry::FlipAcross,
            "down" => Symmetry::FlipDown,
            _ => Symmetry::Rotate,
        };
        // Rounding towards zero brings four quarter turns back to the same place.
        let turned = |area: Rect| match ((area.width() - area.height()) / 2, symmetry) {
            (shift, Symmetry::Rotate) => Rect::new(area.left + shift, area.top - shift, area.height(), area.width()),
            _ => area,
        };
        if let Some(floating) = &mut self.floating {
            floating.area = turned(floating.area);
            self.send(Request::TurnPiece(symmetry), context);
            self.redraw();
        } else if let Some(area) = self.selection {
            self.selection = Some(turned(area));
            self.edit(Edit::Turn(area, symmetry, (turned(area).left, turned(area).top)), context);
        }
    }

    pub(super) fn place(&mut self, context: &mut Context) {
        if let Some(Floating { area, from }) = self.floating.take() {
            self.edit(Edit::Place((area.left, area.top), from), context);
            self.selection = (from.is_some() || self.tool == Tool::Select).then_some(area);
            context.announcement = text!("Placed.", "置きました。");
        }
    }
}
