//! Draws the lesson's board, as SVG paths whose unit is a cell.

use std::fmt::Write;

use super::steps::cells_in;
use crate::app::life::canvas::Cell;
use crate::life::{Life, Rect, Window, shade};

/// In a wider view, lines would hide the cells.
const MAX_RULED_SIDE: i128 = 24;

pub fn view_box(view: Rect) -> String {
    format!("{} {} {} {}", view.left, view.top, view.width(), view.height())
}

/// Each square leaves `margin` hundredths of its cell free on every side.
pub fn squares(cells: impl IntoIterator<Item = Cell>, margin: u8) -> String {
    let margin = f64::from(margin) / 100.0;
    let side = 1.0 - 2.0 * margin;
    let mut path = String::new();
    for (x, y) in cells {
        let _ = write!(path, "M{:.2} {:.2}h{side:.2}v{side:.2}h-{side:.2}z", x as f64 + margin, y as f64 + margin);
    }
    path
}

pub fn frame(area: Rect) -> String {
    format!("M{} {}h{2}v{3}h-{2}z", area.left, area.top, area.width(), area.height())
}

pub fn grid(view: Rect) -> String {
    if view.width() > MAX_RULED_SIDE { String::new() } else { squares(cells_in(view), 4) }
}

/// Draws the cells that stay, die and are born. Without `tells_next`, every live cell counts as staying.
pub fn cells(life: &mut Life, view: Rect, tells_next: bool) -> [String; 3] {
    let window = Window::around(view, view.width().max(view.height()) as usize);
    let shades = if tells_next { life.sample_with_next(window) } else { life.sample(window) };
    let of = |wanted: u8| cells_in(view).zip(&shades).filter(move |(_, shade)| **shade == wanted).map(|(cell, _)| cell);
    [squares(of(shade::LIVE), 4), squares(of(shade::DYING), 4), squares(of(shade::BORN), 10)]
}
