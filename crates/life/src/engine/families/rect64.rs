//! A rectangle in 64-bit coordinates, which wasm works with far faster than with a [`Rect`]'s.

use crate::{Rect, Rectangle};

/// Beyond any tile, with room for a margin.
const FAR: i128 = 3 << 61;

pub type Rect64 = Rectangle<i64>;

impl From<Rect> for Rect64 {
    fn from(rect: Rect) -> Self {
        let near = |at: i128| at.clamp(-FAR, FAR) as i64;
        Self { left: near(rect.left), top: near(rect.top), right: near(rect.right), bottom: near(rect.bottom) }
    }
}

impl Rect64 {
    pub(super) fn square(left: i64, top: i64, side: i64) -> Self {
        Self { left, top, right: left + side, bottom: top + side }
    }

    pub(super) fn columns(self) -> usize {
        (self.right - self.left) as usize
    }

    pub(super) fn rows(self) -> usize {
        (self.bottom - self.top) as usize
    }

    pub(super) fn with_margin(self, (across, down): (usize, usize)) -> Self {
        let (across, down) = (across as i64, down as i64);
        Self { left: self.left - across, top: self.top - down, right: self.right + across, bottom: self.bottom + down }
    }

    /// The positions of the squares of a level that it meets.
    pub(super) fn tiles(self, level: u32) -> impl Iterator<Item = (i64, i64)> {
        let rows = if self.is_empty() { 0..0 } else { self.top >> level..((self.bottom - 1) >> level) + 1 };
        rows.flat_map(move |y| (self.left >> level..((self.right - 1) >> level) + 1).map(move |x| (x, y)))
    }

    /// Lists this rectangle's cells in the ring round a grid. Corners come twice.
    pub(super) fn cells_just_outside(self, grid: Self) -> impl Iterator<Item = (i64, i64)> {
        let ring = grid.with_margin((1, 1));
        let sides = [
            Self { bottom: grid.top, ..ring },
            Self { top: grid.bottom, ..ring },
            Self { right: grid.left, ..ring },
            Self { left: grid.right, ..ring },
        ];
        sides.into_iter().flat_map(move |side| self.intersection(&side).tiles(0))
    }
}
