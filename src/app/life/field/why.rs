//! The Why? tool: marks a cell's neighbours on the field, and says why it lives, dies or is born.

use super::fate_words;
use super::ids::Id;
use crate::app::life::canvas::Cell;
use crate::app::life::editing::Tool;
use crate::app::life::{Context, LifeScreen};
use crate::app::ui::{Point, Text, View, text};
use crate::life::CellFate;

impl LifeScreen {
    /// The cell whose fate should be explained now.
    pub(crate) fn asked_cell(&self, context: &Context) -> Option<Cell> {
        let tool = self.editor.tool();
        let is_free = tool != Tool::Select && self.editor.piece().is_none() && self.editor.selection().is_none();
        let is_curious = tool == Tool::Ask || (is_free && context.settings().reasons());
        let shows_squares = self.player.frames.shown().is_some_and(|frame| frame.layout.shows_squares());
        self.cursor.cell().filter(|_| is_curious && shows_squares && !self.player.playback.is_playing())
    }

    pub(crate) fn show_why(&self, view: &mut View) {
        let is_asking = self.editor.tool() == Tool::Ask;
        let frame = self.player.frames.shown().filter(|_| !self.player.playback.is_playing());
        let asked = frame.and_then(|frame| Some((frame, frame.fate.as_ref()?)));
        let words = match (asked, frame) {
            (None, Some(frame)) if !frame.colours.is_empty() => Text::default(),
            (Some((_, fate)), _) => fate_words::explain(fate),
            (None, Some(frame)) if is_asking && frame.layout.shows_squares() => {
                text!(
                    "Point at a cell, or tap it, to see why it lives, dies or is born.",
                    "セルを指すと、生きる・死ぬ・生まれる理由がわかります。"
                )
            }
            (None, Some(_)) if is_asking => {
                text!("Zoom in, then point at a cell.", "拡大してから、セルを指してください。")
            }
            _ => Text::default(),
        };
        view.state(Id::Ask, "aria-pressed", is_asking);
        view.text(Id::WhyText, &words);
        // A mouse that is only passing would make a screen reader chatter.
        let is_deliberate = is_asking || self.cursor.keyboard.is_some();
        view.attribute(Id::WhyText, "aria-live", if is_deliberate { "polite" } else { "off" });
        view.flag(Id::Life, "data-asked", asked.is_some());
        let Some((frame, fate)) = asked else { return };
        // This is the corner of a square that has the same middle as the cell.
        let corner = |(x, y): Cell| {
            let [first, last] = [(x, y), (x + 1, y + 1)].map(|cell| frame.camera.point_of(cell, frame.layout.viewport));
            Point { x: (first.x + last.x - frame.camera.zoom()) / 2.0, ..first }
        };
        let side = frame.camera.zoom().round() as i32;
        draw(fate, [Id::MarkDead, Id::MarkLive, Id::MarkAsked], view, &|_, cell| {
            (corner(cell).x.round() as i32, corner(cell).y.round() as i32, side)
        });
        draw(fate, [Id::BlockDead, Id::BlockLive, Id::BlockAsked], view, &|place, _| {
            (place % 3 * 6 + 1, place / 3 * 6 + 1, 5)
        });
        view.flag(Id::BlockAsked, "data-live", fate.is_live);
    }
}

/// Sets the paths of the dead neighbours, the live ones and the cell itself. `square` gives a corner and a side.
fn draw(fate: &CellFate, ids: [Id; 3], view: &mut View, square: &dyn Fn(i32, Cell) -> (i32, i32, i32)) {
    let mut paths = [String::new(), String::new(), String::new()];
    let neighbours = fate.neighbours.iter().map(|near| (usize::from(near.is_live), near.place, near.cell));
    for (path, place, cell) in neighbours.chain([(2, 4, fate.cell)]) {
        let (x, y, side) = square(place.into(), cell);
        paths[path] += &format!("M{x} {y}h{side}v{side}h-{side}z");
    }
    for (id, path) in ids.into_iter().zip(&paths) {
        view.attribute(id, "d", path);
    }
}
