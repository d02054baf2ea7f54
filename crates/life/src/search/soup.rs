//! The soups that a seed gives.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use strum::{IntoStaticStr, VariantArray};

use crate::analysis::islands::Cell;
use crate::{Error, Life, Rule};

/// How a soup's 16×16 random cells are repeated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[non_exhaustive]
pub enum SoupSymmetry {
    /// The cells are not repeated. These are the soups of Catagolue, Adam P. Goucher's census.
    #[default]
    C1,
    /// The soup is 32×16, and the same after a half turn.
    C2,
    /// The soup is 32×32, and the same after a quarter turn.
    C4,
    /// The soup is 32×16, and mirrored from left to right.
    D2,
    /// The soup is 32×32, and mirrored both from left to right and from top to bottom.
    D4,
    /// The soup is 32×32, and mirrored across both axes and both diagonals.
    D8,
}

impl SoupSymmetry {
    /// Every symmetry.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The name used in the JavaScript API.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The inverse of [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|symmetry| symmetry.name() == name)
    }

    pub(super) fn size(self) -> Cell {
        match self {
            Self::C1 => (16, 16),
            Self::C2 | Self::D2 => (32, 16),
            Self::C4 | Self::D4 | Self::D8 => (32, 32),
        }
    }

    /// The random cell that one of the soup's cells shows.
    fn source(self, (x, y): Cell) -> Cell {
        let mirrored = (x.min(31 - x), y.min(31 - y));
        match self {
            Self::C2 if x >= 16 => (31 - x, 15 - y),
            Self::C4 if (x >= 16) != (y >= 16) => (mirrored.1, mirrored.0),
            Self::D8 => (mirrored.0.min(mirrored.1), mirrored.0.max(mirrored.1)),
            _ => mirrored,
        }
    }

    /// A soup's live cells, from the origin rightwards and downwards.
    pub(super) fn soup(self, seed: &str, index: u64) -> impl Iterator<Item = Cell> {
        let (bytes, (width, height)) = (Sha256::digest(format!("{seed}{index}")), self.size());
        (0..width * height).map(move |at| (at % width, at / width)).filter(move |&cell| {
            let (x, y) = self.source(cell);
            bytes[(2 * y + x / 8) as usize] & (128 >> (x % 8)) != 0
        })
    }
}

impl Life {
    /// One soup of a [`SoupSearch`](super::SoupSearch), under any rule. Its top-left corner is at the origin, but on a
    /// bounded grid it is in the middle.
    pub fn soup(rule: Rule, symmetry: SoupSymmetry, seed: &str, index: u64) -> Result<Self, Error> {
        let (width, height) = if rule.topology().is_bounded() { symmetry.size() } else { (0, 0) };
        let placed = |(x, y): Cell| (i128::from(x - width / 2), i128::from(y - height / 2));
        let mut life = Self::new(rule);
        life.set_cells(&symmetry.soup(seed, index).map(placed).collect::<Vec<_>>(), true)?;
        Ok(life)
    }
}
