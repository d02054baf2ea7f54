//! Rectangles of cells. x grows rightwards and y downwards.

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

/// Views, edits and selections stay within this distance of the origin. Stepping and counting go further.
pub const REACH: i128 = 1 << 104;

/// A rectangle of cells within [`REACH`].
pub type Rect = Rectangle<i128>;

/// The cells with `left <= x < right` and `top <= y < bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rectangle<T> {
    /// The first column.
    pub left: T,
    /// The first row.
    pub top: T,
    /// One past the last column.
    pub right: T,
    /// One past the last row.
    pub bottom: T,
}

impl<T: Copy + Ord + std::ops::Add<Output = T>> Rectangle<T> {
    /// Whether it holds no cell.
    pub fn is_empty(&self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    /// Returns the cells that are in both rectangles.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn hull(&self, other: &Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { *other } else { *self };
        }
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Returns the rectangle moved by `(dx, dy)`.
    #[must_use]
    pub fn moved(&self, dx: T, dy: T) -> Self {
        Self { left: self.left + dx, top: self.top + dy, right: self.right + dx, bottom: self.bottom + dy }
    }
}

impl Rect {
    /// Everything within [`REACH`].
    pub const ALL: Self = Self { left: -REACH, top: -REACH, right: REACH, bottom: REACH };

    /// Makes a rectangle from its top-left corner and its size.
    pub fn new(left: i128, top: i128, width: i128, height: i128) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    /// The smallest rectangle that holds both cells.
    pub fn spanning(a: (i128, i128), b: (i128, i128)) -> Self {
        Self { left: a.0.min(b.0), top: a.1.min(b.1), right: a.0.max(b.0) + 1, bottom: a.1.max(b.1) + 1 }
    }

    /// The number of columns.
    pub fn width(&self) -> i128 {
        self.right - self.left
    }

    /// The number of rows.
    pub fn height(&self) -> i128 {
        self.bottom - self.top
    }

    /// Whether it holds this cell.
    pub fn contains(&self, x: i128, y: i128) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// Returns the rectangle with a margin added on every side.
    #[must_use]
    pub fn grown(&self, margin: i128) -> Self {
        Self::new(self.left - margin, self.top - margin, self.width() + 2 * margin, self.height() + 2 * margin)
    }
}

/// The smallest rectangle that holds a pattern, exact at any size.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    /// The first column.
    pub left: BigInt,
    /// The first row.
    pub top: BigInt,
    /// The number of columns.
    pub width: BigInt,
    /// The number of rows.
    pub height: BigInt,
}

impl Bounds {
    /// Converts the bounds to a [`Rect`], if they lie within [`REACH`].
    pub fn rect(&self) -> Option<Rect> {
        let near = |value: &BigInt| i128::try_from(value).ok().filter(|value| value.unsigned_abs() <= REACH as u128);
        let (right, bottom) = (&self.left + &self.width, &self.top + &self.height);
        Some(Rect { left: near(&self.left)?, top: near(&self.top)?, right: near(&right)?, bottom: near(&bottom)? })
    }
}

/// The shape of the cells that a rule is meant for. They are always stored as squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lattice {
    /// The cells are squares.
    #[default]
    Square,
    /// The cells are hexagons. Each row stands half a cell to the left of the one above.
    Hexagonal,
    /// A cell whose `x + y` is even points down.
    Triangular,
}
